"""The pieces of a model, gathered in Python until a question needs the native model."""

from __future__ import annotations

import keyword
import os
import re
import uuid
import warnings
from collections.abc import Hashable, Mapping, Sequence
from typing import Any

from . import _native
from ._array import Array, Dimension
from ._calls import Call, Cells
from ._cluster import Recipe
from ._data import Codec, Table
from ._expression import Expression, literal, text_of
from ._results import Instance
from ._rules import Rule, function_in, name_of
from ._values import unboxed
from ._variables import Items, Layout, Variable


class Definition:
    """What a file's text says, if there is one, and then what the caller has added."""

    def __init__(self, codec: Codec, data: Mapping[str, Any] | None) -> None:
        if not isinstance(data, Mapping | None) or not all(isinstance(n, str) for n in data or ()):
            raise TypeError("data must be a dict from names to values")
        self.codec, self.owner = codec, uuid.uuid4().int
        self.text: str | None = None
        self.data = {name: self._coded(name, given) for name, given in (data or {}).items()}
        self.variables: dict[Hashable, Variable] = {}
        self.rules: list[Rule] = []
        self.objectives: list[tuple[bool, str]] = []
        self.layouts: dict[Hashable, Layout] = {}
        self._labels: set[str] = set()
        self._constants: dict[Any, str] = {}

    def declare(self, name: Hashable, over: list[Items], values: Items) -> None:
        if name in self.variables or name in self.layouts:
            raise ValueError(f"variable {name!r}: it is repeated")
        for keys in over if self.text is None else ():
            if isinstance(keys, str) and keys.isidentifier() and keys not in self.data:
                raise ValueError(
                    f"array {name!r}: `data` has no {keys!r}; each dimension is an expression "
                    "or a list of keys, as in [['Ana', 'Bo'], range(7)]"
                )
        variable = self.variables[name] = Variable(name, over, values, self.codec)
        if variable.label in self._labels:
            self._relabel(variable)
        self._labels.add(variable.label)
        if layout := variable.layout():
            self.layouts[name] = layout

    def object_for(self, name: Hashable) -> Any:
        """The variable object or the array."""
        if name not in self.layouts and name not in self.variables:
            raise KeyError(f"the model has no variable {name!r}")
        variable = self.variables.get(name)
        if variable and not _is_name(variable.label):
            self._relabel(variable)
        label = variable.label if variable else str(name)
        if not _is_name(label):
            raise ValueError(f"no expression can mention {name!r}; rename it in the file")
        layout = self._layout(name)
        values = layout.values[:5]
        is_truth = all(isinstance(v, int) and v in (0, 1) for v in map(unboxed, values))
        whole = Expression((label,), is_truth=is_truth, owner=self.owner, path=(name,))
        return Array(whole, layout.dimensions) if layout.dimensions else whole

    def text_for(self, expression: str | Expression) -> str:
        if isinstance(expression, str):
            return expression
        if expression._owner not in (None, self.owner):
            raise ValueError("this expression has the variables of another model")
        return text_of(expression, self._constant)

    def rule(self, constraint: Any, name: Any, where: dict[str, Any]) -> Rule:
        if isinstance(constraint, str | Expression):
            return Rule(self.text_for(constraint), name, where)
        # A sum of no variables makes a comparison a plain truth value.
        if isinstance(truth := unboxed(constraint), bool):
            return Rule(literal(truth), name, where)
        return Rule(function_in(constraint), name, where)

    def recipe(self) -> tuple[Recipe, list[Call]]:
        """How to build the native model, and the functions that it calls."""
        self._refuse_misread_values()
        calls: list[Call] = []
        constraints: list[tuple[str | None, object]] = []
        cells = None
        if any(isinstance(rule.test, tuple) for rule in self.rules):
            native = self._unconstrained()
            cells = Cells(self.lay_out(native), _native.names(native), self.owner)
        for number, rule in enumerate(self.rules):
            test: object = rule.test
            if cells and isinstance(rule.test, tuple):
                call, labels = cells.call(*rule.test)
                calls.append(call)
                test = name_of(rule.test[0]), call[0], labels
            constraints.append((_label(rule, number), test))
        return self._recipe(constraints, self.objectives), calls

    def lay_out(self, native: _native.Native) -> dict[Hashable, Layout]:
        """Every layout, in the model's order. It learns those that expressions or the file give."""
        by_label = {variable.label: variable for variable in self.variables.values()}
        layouts: dict[Hashable, Layout] = {}
        for label, dimensions, values in _native.declarations(native):
            variable = by_label.get(label)
            name = variable.name if variable else label
            if name not in self.layouts:
                given = [*variable.over, variable.values] if variable else []
                found = [*(keys for keys, _ in dimensions), values]
                own = list(map(self.codec.original, found))
                for at, items in enumerate(given):
                    own[at] = own[at] if isinstance(items, str) else items
                shape = [Dimension(own[at], d[1], self.codec) for at, d in enumerate(dimensions)]
                self.layouts[name] = Layout(shape, own[-1])
            layouts[name] = self.layouts[name]
        return layouts

    def instances(
        self, conflict: Sequence[tuple[str, Sequence[tuple[str, Any]]]]
    ) -> list[Instance]:
        """The native module's names and loop values, in the caller's terms."""
        rules = {
            _label(rule, number) or str(rule.test): rule for number, rule in enumerate(self.rules)
        }
        found = []
        for label, values in conflict:
            rule = rules.get(label, Rule(label, None, {}))
            where = rule.where | {name: self.codec.original(value) for name, value in values}
            found.append(Instance(label if rule.name is None else rule.name, where))
        return found

    def _unconstrained(self) -> _native.Native:
        return self._recipe([], []).build()

    def _recipe(self, constraints: Sequence[object], objectives: Sequence[object]) -> Recipe:
        variables = [(v.label, v.coded_over, v.coded_values) for v in self.variables.values()]
        constants = [(name, token) for token, name in self._constants.items()]
        data = list(self.data.items())
        file = None if self.text is None else (self.text, data)
        added = constants if file else data + constants
        return Recipe("model", file, added, variables, constraints, list(objectives))

    def _coded(self, name: str, given: Any) -> Any:
        if isinstance(given, os.PathLike):
            table, notes = _native.table(os.fspath(given))
            for note in notes:
                warnings.warn(note, stacklevel=5)
            return Table(*table)
        return self.codec.data(given, name)

    def _layout(self, name: Hashable) -> Layout:
        if name not in self.layouts:
            self.lay_out(self._unconstrained())
        return self.layouts[name]

    def _relabel(self, variable: Variable) -> None:
        """Gives it a free name that expressions can use."""
        label = "_" + re.sub(r"[^A-Za-z0-9]+", "_", variable.label).strip("_")
        if label in self._labels:
            label += f"_{len(self._labels)}"
        while label in self._labels or label in self.layouts or label in self.data:
            label += "_"
        variable.label = label
        self._labels.add(label)

    def _constant(self, value: object) -> str:
        coded = self.codec.value(value)
        if isinstance(coded, str):
            return literal(coded)
        return self._constants.setdefault(coded, f"__object{coded.id}")

    def _refuse_misread_values(self) -> None:
        odd = [(v, values[0]) for v in self.variables.values() if (values := v.misread_values())]
        if not odd:
            return
        texts = [rule.test for rule in self.rules if isinstance(rule.test, str)]
        text = " ".join([*texts, *(objective for _, objective in self.objectives)])
        breaks = {ord(mark): " " for mark in set(text) if not f"_{mark}".isidentifier()}
        words = set(text.translate(breaks).split())
        for variable, value in odd:
            if variable.label in words:
                advice = ", or make its position the value" if isinstance(value, tuple) else ""
                raise ValueError(
                    f"variable {variable.name!r}: an expression cannot use {value!r}; "
                    f"a function can{advice}"
                )


def _label(rule: Rule, number: int) -> str | None:
    """The name that the native module knows a rule by, from which `why()` finds its loop values."""
    if rule.name is None:
        return None
    return f"{rule.name} #{number + 1}" if rule.where else str(rule.name)


def _is_name(label: str) -> bool:
    return label.isidentifier() and not keyword.iskeyword(label)
