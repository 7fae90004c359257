"""Telling Python objects apart by their contents, in the same way in every process."""

import hashlib
import inspect
import types
from collections.abc import Iterator
from typing import Any

_PLAIN = (type(None), bool, int, float, complex, str, bytes, range)


def fingerprint(value: object) -> str:
    """Unlike a pickle, it is blind to the order of a set and to which objects are shared."""
    return _digest(value, {})


def _digest(value: object, inside: dict[int, int]) -> str:
    if type(value) in _PLAIN:
        # Python refuses to write a very long integer in decimal.
        return _hash(hex(value) if type(value) is int else ascii(value))
    if id(value) in inside:
        return f"cycle {inside[id(value)]}"
    inside[id(value)] = len(inside)
    parts = [_digest(part, inside) for part in _parts(value)]
    del inside[id(value)]
    if isinstance(value, set | frozenset):
        parts.sort()
    return _hash(" ".join([type(value).__name__, *parts]))


def _hash(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def _parts(value: Any) -> list[Any]:
    if isinstance(value, list | tuple | set | frozenset):
        return list(value)
    if isinstance(value, dict):
        return list(value.items())
    if isinstance(value, types.FunctionType):
        # The global numbers and lists that it reads are as much its input as its defaults are.
        outer = inspect.getclosurevars(value)
        return [
            value.__code__,
            value.__defaults__,
            dict(outer.nonlocals),
            sorted(outer.globals.items()),
        ]
    if isinstance(value, types.CodeType):
        return [value.co_code, value.co_consts, value.co_names]
    if isinstance(value, type | types.ModuleType):
        return [value.__name__]
    return _reduced(value)


def _reduced(value: object) -> list[Any]:
    """What a pickle would hold. Of what cannot be pickled, such as a file, only the type counts."""
    try:
        reduced = value.__reduce_ex__(4)
    except TypeError:
        return []
    if isinstance(reduced, str):
        return [reduced]
    return [list(part) if isinstance(part, Iterator) else part for part in reduced[1:]]
