"""A problem's `key()`, as the numbers that the engine shares counts by."""

from __future__ import annotations

import gc
import inspect
import sys
from collections.abc import Callable
from types import FunctionType, ModuleType
from typing import Any

# A dict's share for one entry while it is growing, and the entry's number.
_BYTES_PER_ENTRY = 160

_ATOMS = frozenset([int, str, bytes, float])


def key_method(problem: object) -> Callable[[], Any] | None:
    """The problem's `key`, if that is a method which needs no arguments."""
    # A look at the object's own `__dict__` would slow down every later use of its attributes.
    if not callable(inspect.getattr_static(type(problem), "key", None)):
        return None
    method = getattr(problem, "key", None)
    if not inspect.ismethod(method) or method.__self__ is not problem:
        return None
    try:
        inspect.signature(method).bind()
    except TypeError:
        return None
    return method


class Keys:
    """Gives equal keys one number, and never gives that number to any other.

    It holds two generations of keys in `memory` bytes, and forgets the older when the younger is
    full. A key that comes back after that gets a new number, and its subtree is counted again.
    """

    def __init__(self, key: Callable[[], Any], memory: int) -> None:
        self._key, self.memory = key, memory
        self._young: dict[object, int] = {}
        self._old: dict[object, int] = {}
        self._bytes = self._last = 0

    def number(self) -> int | None:
        key = self._key()
        if key is None:
            return None
        try:
            number = self._young.get(key)
        except TypeError as error:
            raise TypeError(
                f"key() must return a hashable value, such as a tuple or a frozenset: {error}"
            ) from error
        return self._add(key) if number is None else number

    def _add(self, key: object) -> int | None:
        size = _BYTES_PER_ENTRY + _size(key)
        if 2 * size > self.memory:
            return None
        number = self._old.pop(key, None)
        if number is None:
            number = self._last = self._last + 1
        if 2 * (self._bytes + size) > self.memory:
            self._old, self._young, self._bytes = self._young, {}, 0
        self._young[key] = number
        self._bytes += size
        return number


def _size(key: object) -> int:
    """The bytes of a key and all that it holds, as if no other key held any of that."""
    size, seen, pending = 0, set(), [key]
    while pending:
        part = pending.pop()
        if type(part) in _ATOMS:
            size += part.__sizeof__()
        elif id(part) not in seen and not isinstance(part, type | ModuleType | FunctionType):
            seen.add(id(part))
            size += sys.getsizeof(part)
            # An object that equals only itself is one of the problem's own, and was there anyway.
            if type(part).__hash__ is not object.__hash__:
                pending += gc.get_referents(part)
    return size
