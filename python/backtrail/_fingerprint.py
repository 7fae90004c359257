"""Telling Python objects apart by their contents, in the same way in every process."""

import hashlib
import types
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import Any, TypeVar

T = TypeVar("T")

_PLAIN = (type(None), bool, float, complex, str, bytes, range)
_BRIEF_PARTS = 20


def fingerprint(value: object) -> str:
    """A hash of all that `value` holds. Unlike a pickle, it is blind to the order of a set.

    Checkpoints hold these hashes, and release 0.1.0 knew problems by them, so they cannot change.
    """
    digest, waiting = hashlib.sha256(), [value]
    # Holding each object keeps its id from being used again.
    seen: dict[int, tuple[int, object]] = {}
    while waiting:
        value = waiting.pop()
        if type(value) is int or type(value) in _PLAIN:
            text = brief_repr(value)
        elif id(value) in seen:
            text = f"object {seen[id(value)][0]}"
        else:
            if not isinstance(value, tuple | frozenset):
                seen[id(value)] = len(seen), value
            parts = _parts(value)
            text = f"{type(value).__name__} of {len(parts)}"
            waiting += parts
        digest.update(f"{text}\n".encode())
    return digest.hexdigest()


def brief_repr(value: object, depth: int = 3) -> str:
    """A short text that goes only so deep into a value, and has no address in it."""
    if type(value) is int:
        return hex(value)  # Python refuses to write a very long integer in decimal.
    if type(value) in _PLAIN:
        return ascii(value)
    parts = islice(_parts(value, depth), _BRIEF_PARTS) if depth > 0 else ()
    return f"{type(value).__name__}({', '.join(brief_repr(part, depth - 1) for part in parts)})"


def in_order(items: Iterable[T], depth: int = 3) -> list[T]:
    """The items as a list. A set's are sorted, since its own order differs between processes."""
    if not isinstance(items, set | frozenset):
        return list(items)
    if all(isinstance(item, int | float) for item in items) or set(map(type, items)) == {str}:
        return sorted(items)
    return sorted(items, key=lambda item: brief_repr(item, depth))


def _parts(value: Any, depth: int = 4) -> list[Any]:
    if type(value) in (list, tuple) or isinstance(value, set | frozenset):
        return in_order(value, depth - 1)
    if type(value) is dict:
        return [part for item in value.items() for part in item]
    if isinstance(value, types.FunctionType):
        return _inputs(value)
    if isinstance(value, types.MethodType):
        return [value.__func__, value.__self__]
    if isinstance(value, types.CodeType):
        return [value.co_code, value.co_consts, value.co_names]
    if isinstance(value, type | types.ModuleType):
        return [value.__name__]
    try:
        reduced = value.__reduce_ex__(4)
    except TypeError:  # Of what cannot be pickled, such as a file, only the type counts.
        return []
    if isinstance(reduced, str):
        return [reduced]
    return [list(part) if isinstance(part, Iterator) else part for part in reduced[1:]]


def _inputs(function: types.FunctionType) -> list[Any]:
    """Its code, and the defaults, outer variables and globals that the code may read."""
    names, codes = set[str](), [function.__code__]
    for code in codes:
        names.update(code.co_names)
        codes += [inner for inner in code.co_consts if isinstance(inner, types.CodeType)]
    outer = []
    for cell in function.__closure__ or ():
        with suppress(ValueError):  # It has no value yet.
            outer.append(cell.cell_contents)
    read = [function.__globals__.get(name) for name in sorted(names)]
    return [function.__code__, function.__defaults__, function.__kwdefaults__, outer, read]
