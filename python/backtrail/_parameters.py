"""A function's parameters as a command's arguments."""

from __future__ import annotations

import inspect
import typing
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from enum import Enum
from types import UnionType
from typing import Any, Literal, get_args, get_origin

_EMPTY = inspect.Parameter.empty
_COLLECTIONS = (list, tuple, set, frozenset)
_LISTS: dict[object, Any] = {Iterable: list, Sequence: list, **{it: it for it in _COLLECTIONS}}


class Parameter:
    """One with no default is given by its place, unless it is keyword-only. Others are flags."""

    def __init__(self, parameter: inspect.Parameter, annotation: Any) -> None:
        self.name, self.kind, self.default = parameter.name, parameter.kind, parameter.default
        kind = _without_none(annotation)
        if kind is _EMPTY and self.default is not _EMPTY:
            # A default of 1 does not rule out 1.5.
            is_telling = isinstance(self.default, (bool, str, Enum, *_COLLECTIONS))
            kind = type(self.default) if is_telling else _EMPTY
        self._collect = _LISTS.get(get_origin(kind) or kind)
        if self.kind is parameter.VAR_POSITIONAL:
            self._collect = tuple
        elif self._collect is not None:
            kinds = set(get_args(kind)) - {...}
            kind = kinds.pop() if len(kinds) == 1 else _EMPTY
        self._type, self.is_list = kind, self._collect is not None
        self.is_switch = kind is bool and not self.is_list and isinstance(self.default, bool)
        self.flag = f"no_{self.name}" if self.is_switch and self.default else self.name
        self.is_positional = self.default is _EMPTY and self.kind is not parameter.KEYWORD_ONLY
        self.shown_default = None if self.default is _EMPTY else _shown(self.default)

    def value(self, texts: list[str]) -> Any:
        if self.is_switch:
            return not self.default
        values = [_converted(text, self._type) for text in texts]
        return values[0] if self._collect is None else self._collect(values)


def parameters(make: Callable[..., object]) -> list[Parameter]:
    found = []
    for each in inspect.signature(make, eval_str=False).parameters.values():
        if each.kind is not each.VAR_KEYWORD:
            found.append(Parameter(each, _evaluated(each.annotation, make)))
    # Only the last argument can take all that is left.
    for parameter in [each for each in found if each.is_positional][:-1]:
        parameter.is_positional = not parameter.is_list
    return found


def call(make: Callable[..., Any], values: Iterable[tuple[Parameter, Any]]) -> Any:
    arguments: list[Any] = []
    keywords = {}
    for parameter, value in values:
        if parameter.kind is inspect.Parameter.KEYWORD_ONLY:
            keywords[parameter.name] = value
        else:
            arguments += value if parameter.kind is inspect.Parameter.VAR_POSITIONAL else [value]
    return make(*arguments, **keywords)


def _evaluated(annotation: Any, make: object) -> Any:
    """An annotation may be text, and name what only a type checker imports."""
    if not isinstance(annotation, str):
        return annotation
    holder = type("Holder", (), {"__annotations__": {"value": annotation}})
    try:
        return typing.get_type_hints(holder, vars(inspect.getmodule(make) or typing))["value"]
    except NameError:
        return _EMPTY


def _without_none(annotation: Any) -> Any:
    if get_origin(annotation) in (typing.Union, UnionType):
        kinds = set(get_args(annotation)) - {type(None)}
        return kinds.pop() if len(kinds) == 1 else _EMPTY
    return _EMPTY if annotation in (Any, object) else annotation


def _shown(default: object) -> str:
    if isinstance(default, set | frozenset):
        return " ".join(sorted(map(_shown, default)))
    if isinstance(default, list | tuple):
        return " ".join(map(_shown, default))
    if isinstance(default, Enum):
        return default.name
    # Checkpoints hold this text, so it must not be an address.
    return getattr(default, "__name__", None) or str(default).partition(" at 0x")[0]


def _converted(text: str, kind: Any) -> Any:
    """
    >>> [_converted(text, _EMPTY) for text in ("3", "0.5", "nan", "e4")]
    [3, 0.5, 'nan', 'e4']
    """
    if kind is _EMPTY:
        for number in (int, float) if any(map(str.isdigit, text)) else ():
            with suppress(ValueError):
                return number(text)
        return text
    if kind is bool:
        return _chosen(text.lower(), {"true": True, "false": False})
    if get_origin(kind) is Literal:
        return _chosen(text, {str(value): value for value in get_args(kind)})
    if isinstance(kind, type) and issubclass(kind, Enum):
        return _chosen(text, dict(kind.__members__))
    if get_origin(kind) is not None:
        raise ValueError(f"a command line cannot give a {kind}; write a function that reads a file")
    try:
        return kind(text)
    except (ValueError, TypeError, ArithmeticError):
        raise ValueError(f"{text!r} is no {getattr(kind, '__name__', kind)}") from None


def _chosen(text: str, values: dict[str, Any]) -> Any:
    if text not in values:
        raise ValueError(f"{text!r} is not one of {', '.join(values)}")
    return values[text]
