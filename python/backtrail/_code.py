"""What a function's code says, and which names it uses.

Bytecode differs between versions of Python, and source text may be missing, or edited since it was
run. So a function is known by its syntax tree, where there is source that compiles to its bytecode.
"""

from __future__ import annotations

import ast
import dis
import functools
import inspect
import linecache
import sys
import warnings
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from types import CodeType, FunctionType
from typing import Any

from ._fingerprint import brief_repr, in_order

# These depend on the layout of the lines, or on what was compiled with the function.
_INCIDENTAL = frozenset(["NOP", "EXTENDED_ARG", "PUSH_NULL", "NOT_TAKEN"])

_UNREAD_FIELDS = frozenset(["annotation", "returns", "type_comment", "kind", "ctx"])
_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)

# No file has so many lines.
_FIRST_MARK = 1 << 24


@dataclass
class Names:
    """What a function's code mentions, that of inner functions included."""

    globals: set[str] = field(default_factory=set)
    undotted: set[str] = field(default_factory=set)
    """The globals that are used for more than their attributes."""
    attributes: set[str] = field(default_factory=set)
    strings: set[str] = field(default_factory=set)
    imports: set[str] = field(default_factory=set)


def names(code: CodeType) -> Names:
    found = Names()
    for inner in _nested(code):
        found.strings.update(text for text in inner.co_consts if isinstance(text, str))
        steps = _steps(inner)
        for at, (step, following) in enumerate(pairwise(steps)):
            if step.opname in ("LOAD_GLOBAL", "LOAD_NAME"):
                found.globals.add(step.argval)
                if following.opname not in ("LOAD_ATTR", "LOAD_METHOD"):
                    found.undotted.add(step.argval)
            elif step.opname == "IMPORT_NAME":
                found.imports.add("." * steps[at - 2].argval + step.argval)
            elif step.opname.endswith(("_ATTR", "LOAD_METHOD", "IMPORT_FROM")):
                found.attributes.add(step.argval)
    return found


def syntax(function: FunctionType) -> str | None:
    """The function's body as text that is the same in every version, if its source is at hand."""
    code = function.__code__
    if code.co_filename == "<string>" and "-c" in sys.orig_argv[:-1]:
        source = sys.orig_argv[sys.orig_argv.index("-c") + 1]
    else:
        linecache.checkcache(code.co_filename)
        source = "".join(linecache.getlines(code.co_filename, function.__globals__))
    node = _definitions(source).get(bytecode(code))
    return None if node is None else _signature(code) + _tree(node.body)


def bytecode(code: CodeType) -> str:
    """The code's instructions as text, without its place in its file."""
    steps = _steps(code)
    offsets = [step.offset for step in steps]
    lines = [code.co_name, _signature(code)]
    for step in steps:
        if step.opcode in dis.hasjrel or step.opcode in dis.hasjabs:
            argument = str(bisect_left(offsets, step.argval))
        elif step.opcode in dis.hasconst:
            argument = _constant(code.co_consts[step.arg or 0])
        else:
            argument = ascii(step.argval)
        lines.append(f"{step.opname.replace('LOAD_METHOD', 'LOAD_ATTR')} {argument}")
    for handler in getattr(dis.Bytecode(code), "exception_entries", ()):
        lines.append(str([bisect_left(offsets, offset) for offset in handler[:3]]))
    return "\n".join(lines)


def _steps(code: CodeType) -> list[dis.Instruction]:
    return [step for step in dis.get_instructions(code) if step.opname not in _INCIDENTAL]


def _nested(code: CodeType) -> Iterator[CodeType]:
    yield code
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _nested(inner)


def _signature(code: CodeType) -> str:
    return f"{inspect.getargs(code)} {code.co_argcount} {code.co_posonlyargcount}"


def _constant(value: object) -> str:
    if isinstance(value, CodeType):
        return f"<{bytecode(value)}>"
    if isinstance(value, tuple | frozenset):
        return f"{type(value).__name__}({', '.join(map(_constant, in_order(value)))})"
    return brief_repr(value)


@functools.lru_cache(maxsize=16)
def _definitions(source: str) -> dict[str, Any]:
    """The syntax tree of each function in `source`, by the bytecode that it compiles to."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # They were given when the source was run.
            module = ast.parse(source)
            nodes = [node for node in ast.walk(module) if isinstance(node, _FUNCTIONS)]
            # Lambdas may share a line, so each function is moved to one that gives its number.
            for mark, node in enumerate(nodes, _FIRST_MARK):
                first: Any = (getattr(node, "decorator_list", None) or [node])[0]
                first.lineno = first.end_lineno = mark
                first.col_offset = 0
            flags = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
            compiled = compile(module, "", "exec", flags, dont_inherit=True)
    except (SyntaxError, ValueError, RecursionError):
        return {}
    marked = [code for code in _nested(compiled) if code.co_firstlineno >= _FIRST_MARK]
    return {bytecode(code): nodes[code.co_firstlineno - _FIRST_MARK] for code in marked}


def _tree(body: object) -> str:
    """Unlike `ast.dump`, it leaves out docstrings, annotations and what newer versions add."""
    words, waiting = [], [body]
    while waiting:
        node = waiting.pop()
        if isinstance(node, list):
            kept = [item for item in node if not _is_docstring(item)]
            words.append(str(len(kept)))
            waiting += kept
        elif isinstance(node, ast.AST):
            fields = {
                name: value
                for name, value in sorted(ast.iter_fields(node))
                if name not in _UNREAD_FIELDS and value is not None and value != []
            }
            words.append(f"{type(node).__name__}({' '.join(fields)})")
            waiting += fields.values()
        else:
            words.append(brief_repr(node))
    return " ".join(words)


def _is_docstring(node: object) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
