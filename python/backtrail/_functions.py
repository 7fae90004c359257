"""The functions of a model's expressions, for variable objects."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from ._array import Array
from ._data import is_collection, unlabelled
from ._expression import Expression, Level, joined, term, written
from ._values import listed


def all_different(*items: Any) -> Expression:
    """No two of the items are equal. They may be given as one list or array."""
    return _call("all_different", _several(items), is_truth=True)


def minimum(*items: Any) -> Expression:
    """The least of the items, which may be given as one list or array."""
    return _call("min", _several(items))


def maximum(*items: Any) -> Expression:
    """The greatest of the items, which may be given as one list or array."""
    return _call("max", _several(items))


def any_of(*conditions: Any) -> Expression:
    """At least one of the conditions holds. They may be given as one list or array."""
    return _call("any", _several(conditions), is_truth=True)


def all_of(*conditions: Any) -> Expression:
    """Each of the conditions holds. They may be given as one list or array."""
    return _call("all", _several(conditions), is_truth=True)


def if_then(condition: Any, consequence: Any) -> Expression:
    """Where the condition holds, so does the consequence."""
    then = term(consequence, Level.OR)
    parts = "not ", term(condition, Level.NOT), " or ", then
    return written(Level.OR, *parts, is_truth=then._is_truth)


def if_else(condition: Any, value: Any, otherwise: Any) -> Expression:
    """`value if condition else otherwise`."""
    one, other = term(value, Level.OR), term(otherwise)
    parts = one, " if ", term(condition, Level.OR), " else ", other
    return written(Level.IF, *parts, is_truth=one._is_truth and other._is_truth)


def no_overlap(starts: Iterable[Any], lengths: Iterable[Any]) -> Expression:
    """No two of the tasks run at once. Lengths in a dict or a Series go by the starts' keys."""
    return _call("no_overlap", *_tasks(starts, lengths), is_truth=True)


def cumulative(
    starts: Iterable[Any], lengths: Iterable[Any], demands: Iterable[Any], capacity: Any
) -> Expression:
    """The demands of the tasks that run at any one time add up to `capacity` at most."""
    return _call("cumulative", *_tasks(starts, lengths, demands), capacity, is_truth=True)


def circuit(successors: Iterable[Any]) -> Expression:
    """Going from each position or key `i` to `successors[i]` is one round trip through them all."""
    if isinstance(successors, Array):
        return _call("circuit", successors._as_one(), is_truth=True)
    return _call("circuit", _list(successors), is_truth=True)


def in_table(items: Iterable[Any], rows: Any) -> Expression:
    """The items equal one of the rows: `(a, b) in [(1, 2), (2, 3)]`."""
    if hasattr(rows, "itertuples"):
        rows = rows.itertuples(index=False)
    allowed = joined(map(_tuple, listed(rows, "the rows")))
    return written(Level.COMPARISON, _tuple(items), " in [", allowed, "]", is_truth=True)


def element(items: Any, *indices: Any) -> Expression:
    """`items[index]`, for a list, dict, NumPy array or Series and an index that is a variable.

    With more indices it is `items[i][j]`, and for a DataFrame `items.loc[i, j]`. The items may be
    variables too. An index that the items lack fails the constraint.

    >>> import backtrail
    >>> size = backtrail.Model().variable("size", ["S", "L"])
    >>> element({"S": 3, "L": 5}, size) <= 4
    {'S': 3, 'L': 5}[size] <= 4
    """
    if not indices:
        raise TypeError("element() needs an index")
    if isinstance(items, Array):
        return term(items[indices])
    if hasattr(items, "itertuples"):
        items = items.to_dict("index")
    items = unlabelled(items, "the items")
    if not isinstance(indices[0], Expression):
        chosen = items[indices[0]]
        return element(chosen, *indices[1:]) if indices[1:] else term(chosen)
    found = _nested(items, len(indices))
    for index in indices:
        found = written(Level.ATOM, found, "[", term(index), "]")
    return found


def _nested(items: Any, depth: int) -> Expression:
    """The literal for lists and dicts that are nested so deep."""
    if depth == 0:
        return term(items)
    if isinstance(items, Array):
        items = dict(items.items())
    if not isinstance(items, Mapping):
        return _list(_nested(item, depth - 1) for item in listed(items, "the items"))
    entries = (
        written(Level.ATOM, term(key), ": ", _nested(item, depth - 1))
        for key, item in items.items()
    )
    return written(Level.ATOM, "{", joined(entries), "}")


def _call(name: str, *arguments: Any, is_truth: bool = False) -> Expression:
    return written(Level.ATOM, f"{name}(", joined(arguments), ")", is_truth=is_truth)


def _tasks(*columns: Any) -> list[Expression]:
    """Lists with an item for each task. Those that have keys are put in the order of the first."""
    keyed = [column.keys() for column in columns[:1] if isinstance(column, Array | Mapping)]
    lists = []
    for column in columns:
        if keyed:
            column = unlabelled(column, "the tasks")
        if keyed and isinstance(column, Array | Mapping):
            column = [column[key] for key in keyed[0]]
        lists.append(_list(column))
    return lists


def _several(arguments: tuple[Any, ...]) -> Expression:
    return _list(arguments[0] if len(arguments) == 1 and is_collection(arguments[0]) else arguments)


def _list(items: Iterable[Any]) -> Expression:
    return written(Level.ATOM, "[", joined(_cells(items)), "]")


def _tuple(items: Iterable[Any]) -> Expression:
    cells = list(_cells(items))
    return written(Level.ATOM, "(", joined(cells), ",)" if len(cells) == 1 else ")")


def _cells(items: Iterable[Any]) -> Iterator[Any]:
    """The items in order, with an array's rows one after another."""
    if isinstance(items, Mapping | str):
        raise TypeError(f"expected a list, not a {type(items).__name__}; of a dict, give values()")
    for item in listed(items, "the items"):
        if getattr(item, "shape", ()) != ():
            yield from _cells(item)
        else:
            yield item
