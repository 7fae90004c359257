"""All that a problem's answers can depend on: its contents, its code, and what that code reads.

It starts at the problem's methods, and follows the names that they mention. Code that belongs to
Python or to another installed package is known by its name alone.
"""

from __future__ import annotations

import enum
import functools
import hashlib
import inspect
import io
import os
import re
import sys
from collections import Counter, deque
from collections.abc import Iterator, MappingView
from contextlib import suppress
from dataclasses import is_dataclass
from decimal import Decimal
from fractions import Fraction
from pathlib import PurePath
from types import FunctionType, MappingProxyType, MethodType, ModuleType
from typing import Any

from . import _code
from ._fingerprint import brief_repr, in_order
from ._library import imported, origin, package_of

_METHODS = ("choices", "is_valid", "make", "undo", "is_solution", "solution", "cost", "bound")
_CONSTRUCTORS = ("__new__", "__init__", "__post_init__")
_NEVER_CALLED = ("__repr__", "__init_subclass__", "__annotate__", "__annotate_func__")

# Code that mentions one of these may read any attribute.
_REFLECTIVE = frozenset(["getattr", "hasattr", "vars", "__dict__", "attrgetter", "methodcaller"])

_PLAIN = frozenset([type(None), bool, int, float, complex, str, range])
_DATA = _PLAIN | {bytes, tuple, list, dict, set, frozenset}

CONTENTS = "the problem"


class Survey:
    """A hash of each thing that `root` depends on, under a label that names it in messages.

    With `is_portable`, the hashes are the same in other versions of Python, source permitting.
    """

    def __init__(self, root: Any, *, is_portable: bool) -> None:
        self.hashes: dict[str, str] = {}
        # The objects in each thing, in an order that depends only on its hash.
        self.objects: dict[str, list[object]] = {}
        self._is_portable, self._homes = is_portable, _homes(root)
        self._waiting: deque[tuple[str, object]] = deque([(CONTENTS, root)])
        self._labels: dict[int, str] = {}
        self._uses = Counter[str]()
        self._mentioned, self._constructed = set(_METHODS), set[int]()
        # The classes and modules that were met, with the attributes that are not yet surveyed.
        self._unread: list[tuple[object, dict[str, object]]] = []
        while self._waiting:
            while self._waiting:
                self._hash(*self._waiting.popleft())
            for owner, attributes in self._unread:
                for name in sorted(attributes):
                    if self._is_read(owner, name):
                        label = f"{self._labels[id(owner)]}.{name}"
                        self._waiting.append((label, attributes.pop(name)))

    def _hash(self, label: str, value: object) -> None:
        digest, waiting, objects = hashlib.sha256(), [value], []
        seen: dict[int, int] = {}
        while waiting:
            value = waiting.pop()
            objects.append(value)
            if type(value) in _PLAIN:
                text = brief_repr(value)
            elif type(value) is bytes:
                text = f"bytes {hashlib.sha256(value).hexdigest()}"
            elif id(value) in seen:
                text = f"object {seen[id(value)]}"
            else:
                text, parts = self._opened(value)
                # Whether two equal constants are one object is up to the compiler.
                if parts and not isinstance(value, tuple | frozenset):
                    seen[id(value)] = len(seen)
                text += f" of {len(parts)}"
                waiting += parts
            digest.update(f"{text}\n".encode())
        self.hashes[label], self.objects[label] = digest.hexdigest(), objects

    def _opened(self, value: Any) -> tuple[str, list[Any]]:
        """What kind of thing it is, and what it holds."""
        if type(value) in (list, tuple, set, frozenset):
            return type(value).__name__, in_order(value)
        if type(value) in (dict, MappingProxyType):
            return "dict", [part for item in list(value.items()) for part in item]
        if isinstance(value, FunctionType):
            return self._function(value)
        if isinstance(value, ModuleType):
            return self._module(value), []
        if isinstance(value, type):
            self._constructed.update(map(id, value.__mro__))
            return self._class(value), []
        if isinstance(value, _Attributes):
            return self._class(value.owner), []
        if isinstance(value, io.IOBase) or value is os.environ:
            return "outside", []
        return self._class(type(value)), _state(value)

    def _function(self, function: FunctionType) -> tuple[str, list[Any]]:
        module, code = function.__globals__.get("__name__"), function.__code__
        cells = {}
        for name, cell in zip(code.co_freevars, function.__closure__ or (), strict=True):
            with suppress(ValueError):  # It has no value yet.
                cells[name] = cell.cell_contents
        if origin(module, self._homes) != "own":
            # A library's decorator may hold the user's function.
            held = [*cells.values(), getattr(function, "__wrapped__", None)]
            held += getattr(function, "registry", {}).values()
            return f"{package_of(module)}.{function.__name__}", list(filter(self._is_own, held))
        if id(function) not in self._labels:
            label = self._label(function, code.co_name)
            text = self._is_portable and _code.syntax(function)
            read = {"the code": text or _code.bytecode(code), **self._globals(function), **cells}
            read["the defaults"] = function.__defaults__, function.__kwdefaults__
            read["the attributes"] = vars(function)
            read.pop("__class__", None)
            self._waiting += [(f"{name} in {label}()", read[name]) for name in sorted(read)]
        return self._labels[id(function)], []

    def _globals(self, function: FunctionType) -> dict[str, object]:
        names, scope = _code.names(function.__code__), function.__globals__
        mentioned = names.globals | names.attributes
        self._mentioned |= names.attributes | (mentioned & _REFLECTIVE)
        if "globals" in names.globals:
            names.globals |= names.strings
        read = {name: scope[name] for name in names.globals if name in scope}
        for name, value in read.items():
            if isinstance(value, type) and name not in names.undotted:
                read[name] = _Attributes(value)
        for name in names.imports:
            read[f"import {name}"] = imported(name, scope.get("__package__"), self._homes)
        if "argv" in names.attributes:
            read["sys.argv"] = sys.argv[1:]
        if mentioned & {"environ", "getenv"}:
            read |= {f"${name}": os.environ[name] for name in names.strings if name in os.environ}
        return read

    def _class(self, kind: type) -> str:
        if origin(kind.__module__, self._homes) != "own":
            return kind.__name__
        if id(kind) not in self._labels:
            label = self._label(kind, kind.__name__)
            attributes = {
                name: value for name, value in vars(kind).items() if _is_written(kind, name)
            }
            if isinstance(kind, enum.EnumMeta):
                members: Any = kind.__members__
                values = {name: member.value for name, member in members.items()}
                self._waiting.append((f"the members of {label}", values))
                attributes = {name: attributes[name] for name in attributes.keys() - values}
            self._unread.append((kind, attributes))
            bases = [_Attributes(base) for base in (type(kind), *kind.__bases__)]
            self._waiting.append((f"the bases of {label}", bases))
        return self._labels[id(kind)]

    def _module(self, module: ModuleType) -> str:
        source = origin(module.__name__, self._homes)
        if id(module) not in self._labels:
            self._label(module, module.__name__.replace("__mp_main__", "__main__"))
            attributes = {
                name: value
                for name, value in vars(module).items()
                if not name.startswith("__")
                and (source == "own" or (source == "installed" and type(value) in _DATA))
            }
            self._unread.append((module, attributes))
        return self._labels[id(module)]

    def _is_read(self, owner: object, name: str) -> bool:
        if name in _CONSTRUCTORS:
            return id(owner) in self._constructed
        if name in self._mentioned or (name.startswith("__") and name not in _NEVER_CALLED):
            return True
        if isinstance(owner, ModuleType) and origin(owner.__name__, self._homes) != "own":
            return False
        return not self._mentioned.isdisjoint(_REFLECTIVE) and name not in _NEVER_CALLED

    def _is_own(self, value: object) -> bool:
        is_function = isinstance(value, FunctionType)
        return is_function and origin(value.__module__, self._homes) == "own"

    def _label(self, thing: object, name: str) -> str:
        self._uses[name] += 1
        self._labels[id(thing)] = name if self._uses[name] == 1 else f"{name}#{self._uses[name]}"
        return self._labels[id(thing)]


class _Attributes:
    """A class that is looked into and not called, so that its constructor does not matter."""

    def __init__(self, owner: type) -> None:
        self.owner = owner


def _homes(root: Any) -> set[str]:
    """The packages that define a problem, or a model's functions."""
    things: list[object] = list(type(root).__mro__)
    for function, _ in root if type(root) is list else ():
        things += [function, *getattr(function, "args", ()), getattr(function, "func", None)]
    defined = (thing for thing in things if isinstance(thing, type | FunctionType))
    return {package_of(thing.__module__) for thing in defined}


def _is_written(kind: type, name: str) -> bool:
    """Whether an attribute is the author's. What Python adds to a class varies with its version."""
    value = vars(kind)[name]
    if not re.fullmatch(r"__\w+__|_abc_impl|_is_protocol", name):
        return not (isinstance(kind, enum.EnumMeta) and re.fullmatch(r"_\w+_", name))
    function = inspect.unwrap(getattr(value, "__func__", value))
    if (
        not isinstance(function, FunctionType)
        or function.__globals__.get("__name__") != kind.__module__
    ):
        return False
    is_generated = function.__code__.co_filename == "<string>" and is_dataclass(kind)
    return not is_generated or _code.syntax(function) is not None


def _state(value: Any) -> list[Any]:
    if isinstance(value, Fraction | Decimal | PurePath):
        return [str(value)]
    if isinstance(value, enum.Enum):
        return [value.value, {name: each for name, each in vars(value).items() if name[0] != "_"}]
    if isinstance(value, set | frozenset | MappingView):
        return in_order(value)  # type: ignore[arg-type]
    if isinstance(value, MethodType):
        return [value.__func__, value.__self__]
    if isinstance(value, property):
        return [value.fget, value.fset]
    if isinstance(value, functools.cached_property):
        return [value.func]
    if isinstance(value, staticmethod | classmethod):
        return [value.__func__]
    try:
        reduced = value.__reduce_ex__(4)
    except Exception:  # What cannot be pickled, such as a lock, is no part of a search's input.
        return []
    if isinstance(reduced, str):
        return [reduced, getattr(value, "__wrapped__", None)]
    arguments = [part for part in reduced[1] if part is not type(value)]
    rest = [list(part) if isinstance(part, Iterator) else part for part in reduced[2:]]
    return [*arguments, *(part for part in rest if part is not None)]
