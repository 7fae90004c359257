"""A whole command for a problem that is written in Python."""

from __future__ import annotations

import dataclasses
import inspect
import math
import pickle
import signal
import sys
import traceback
from collections.abc import Callable, Iterable, Mapping
from contextlib import ExitStack, suppress
from enum import Enum
from fractions import Fraction
from pathlib import Path
from typing import Any, NamedTuple, NoReturn, cast

from ._custom import Custom
from ._errors import ContractError, Timeout
from ._fingerprint import in_order
from ._native import Invocation
from ._options import Options, settings
from ._parameters import Parameter, call, parameters
from ._processes import processes
from ._tally import Key, key_as_solution, key_heading, tallying
from ._walk import Problem, Walk, optional

_FAILED, _STOPPED = 2, 3


class Command(NamedTuple):
    """What the command takes and can answer, as the native module reads it."""

    name: str
    about: str
    parameters: list[Parameter]
    has_objective: bool
    has_tally: bool
    has_pictures: bool


def main(
    problem: Problem[Any] | Callable[..., Problem[Any]],
    *,
    tally: Key | None = None,
    name: str | None = None,
) -> NoReturn:
    """Does what the program's arguments ask, with the flags of the `backtrail` command, and exits.

    `problem` is a problem, or a class or a function whose parameters become the command's own.
    `tally` adds `--tally`, which counts by this function of a solution.
    `name` is what checkpoints know it by, as for `search`.
    """
    is_made = not isinstance(problem, type) and (hasattr(problem, "undo") or not callable(problem))
    make = cast("Callable[..., Problem[Any]]", (lambda: problem) if is_made else problem)
    # What a function makes is not known until it is called.
    is_unknown = not is_made and not isinstance(problem, type)
    command = Command(
        name=_program(),
        about=inspect.cleandoc(problem.__doc__ or "").partition("\n\n")[0],
        parameters=parameters(make),
        has_objective=is_unknown or optional(problem, "cost") is not None,
        has_tally=tally is not None,
        has_pictures=is_unknown or optional(problem, "picture") is not None,
    )
    # The native module handles Ctrl-C, and writes past Python's buffer.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.stdout.flush()
    invocation = Invocation(command, sys.argv)
    try:
        status = _run(invocation, _made(invocation, make, command.parameters), tally, name)
    except (Timeout, ContractError) as error:
        print(f"{command.name}: {error}", file=sys.stderr)
        status = _STOPPED if isinstance(error, Timeout) else _FAILED
    except Exception:
        # Python's own status for this would say that there is no solution.
        traceback.print_exc()
        status = _FAILED
    sys.exit(status)


def _program() -> str:
    path = Path(sys.argv[0])
    return path.parent.name if path.name == "__main__.py" else path.name


def _made(invocation: Invocation, make: Callable[..., Any], taken: list[Parameter]) -> Any:
    values = []
    for parameter, given in zip(taken, invocation.values(), strict=True):
        called, texts = given or ("", [])
        try:
            values.append((parameter, parameter.value(texts) if given else parameter.default))
        except ValueError as error:
            invocation.refuse(f"invalid value for '{called}': {error}")
    try:
        return call(make, values)
    except (ValueError, OSError) as error:
        invocation.refuse(str(error))
    finally:
        sys.stdout.flush()


def _run(invocation: Invocation, problem: Problem[Any], key: Key | None, name: str | None) -> int:
    search, (aim, options, workers) = Custom(problem, name), invocation.options()
    if workers is not None:
        try:
            pickle.dumps((problem, key if aim == "tally" else None))
        except (pickle.PicklingError, AttributeError, TypeError) as error:
            invocation.refuse(f"-j needs to pickle what it sends to workers: {error}")
    with processes(workers) as executor, ExitStack() as stack:
        chosen = settings(cast("Options", options | {"executor": executor}), "main")
        walk = Walk(problem)
        if aim == "tally" and key is not None:
            stack.enter_context(tallying(key, chosen))
            chosen.key_name, chosen.shipped_key = chosen.key_name or key_heading(key), key
            key_as_solution(walk, key)
        with search._walking(walk, aim, chosen):
            if invocation.is_estimate():
                walk.subtrees = None  # Its samples need every node.
            return invocation.run(walk, search._traced(), chosen, search._has_objective())


def plain(value: Any) -> object:
    """A step from a solution, or a part of one, towards the types that JSON has.

    >>> plain({2, 1}), plain(range(2)), plain(Fraction(1, 3))
    ([1, 2], [0, 1], '1/3')
    """
    if isinstance(value, Enum):
        return value.name
    if isinstance(value, int | float):
        is_whole = isinstance(value, int)
        return int(value) if is_whole else float(value) if math.isfinite(value) else str(value)
    if hasattr(value, "tolist"):
        return value.tolist()
    if dataclasses.is_dataclass(value):
        return {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, set | frozenset):
        return list(in_order(value))
    return list(value) if isinstance(value, Iterable) else str(value)


def cost(text: str) -> object:
    """A typed bound. No cost that prints as it does may beat it, be that a float or a `Decimal`.

    >>> cost("3"), cost("0.3"), cost("0.1"), cost("1/3")
    (3, 0.3, Fraction(1, 10), Fraction(1, 3))
    """
    with suppress(ValueError):
        return int(text)
    if "/" in text:
        return Fraction(text)
    rounded = float(text)
    return min(rounded, Fraction(text)) if rounded and math.isfinite(rounded) else rounded
