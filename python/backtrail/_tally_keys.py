"""A tally's keys as JSON, for checkpoints and workers. Reading one imports nothing."""

from __future__ import annotations

import dataclasses
import json
import math
import sys
from datetime import date, time
from decimal import Decimal
from enum import Enum
from fractions import Fraction
from functools import reduce
from typing import Any

_TEXTUAL = (Fraction, Decimal, complex, float)
_ADVICE = "use numbers, strings, None, enums, and tuples or frozensets of them"


def written(key: object) -> str:
    try:
        return json.dumps(_plain(key), separators=(",", ":"))
    except (TypeError, ValueError) as error:
        raise TypeError(
            f"a tally's key cannot be saved or sent from a worker: {error}; {_ADVICE}"
        ) from None


def read(text: str) -> Any:
    try:
        return _value(json.loads(text))
    except (AttributeError, KeyError, TypeError, ValueError) as error:
        raise TypeError(
            f"a tally's key is saved as {text}, which cannot be read back ({error}); {_ADVICE}, "
            "and define their classes at the top of a module"
        ) from None


def _plain(key: Any) -> Any:
    """What JSON lacks becomes an object, whose one name is that of its class."""
    kind = type(key)
    if key is None or kind in (bool, int, str) or (kind is float and math.isfinite(key)):
        return key
    if kind is tuple:
        return list(map(_plain, key))
    if key != key:
        raise ValueError(f"{key!r} does not equal itself")
    # Under `multiprocessing`, a worker has the main module by another name.
    module = kind.__module__.replace("__mp_main__", "__main__")
    return {f"{module}:{kind.__qualname__}": _contents(key, kind)}


def _contents(key: Any, kind: type) -> Any:
    if issubclass(kind, Enum):
        return _plain(key.value)
    if kind in _TEXTUAL:
        return str(key)
    if kind is bytes:
        return key.hex()
    if kind is frozenset:
        return sorted(map(_plain, key), key=json.dumps)
    if issubclass(kind, date | time):
        return key.isoformat()
    if _is_numpy_scalar(kind):
        return str(key) if key.dtype.kind == "M" else _plain(key.item())
    if issubclass(kind, tuple) and hasattr(kind, "_fields"):
        return list(map(_plain, key))
    if dataclasses.is_dataclass(kind):
        return {each.name: _plain(getattr(key, each.name)) for each in dataclasses.fields(kind)}
    raise TypeError(f"it holds an object of the class {kind.__qualname__}")


def _value(plain: Any) -> Any:
    if isinstance(plain, list):
        return tuple(map(_value, plain))
    if not isinstance(plain, dict):
        return plain
    ((name, contents),) = plain.items()
    module, path = name.split(":")
    kind: Any = reduce(getattr, path.split("."), sys.modules[module])
    if issubclass(kind, Enum) or kind in (*_TEXTUAL, frozenset) or _is_numpy_scalar(kind):
        return kind(_value(contents))
    if kind is bytes:
        return bytes.fromhex(contents)
    if issubclass(kind, date | time):
        return kind.fromisoformat(contents)
    if issubclass(kind, tuple):
        return tuple.__new__(kind, _value(contents))
    if dataclasses.is_dataclass(kind) and isinstance(kind, type):
        key: object = object.__new__(kind)
        for field in dataclasses.fields(kind):
            object.__setattr__(key, field.name, _value(contents[field.name]))
        return key
    raise TypeError(f"{name} is no class of keys")


def _is_numpy_scalar(kind: type) -> bool:
    numpy = sys.modules.get("numpy")
    return (
        numpy is not None
        and issubclass(kind, numpy.generic)
        and not issubclass(kind, numpy.timedelta64 | numpy.void | numpy.longdouble)
    )
