"""A student's functions as a tree that can be run with an edit, and what each expression in it came to."""

import ast
import sys
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from helpers.checks.code import with_helpers
from helpers.checks.edits.brakes import braked, places_to_brake
from helpers.checks.labelled import is_pandas
from helpers.checks.statements import reads

_FILENAME = "<edited answer>"
_NOT_VALUES = ast.Starred | ast.Slice | ast.JoinedStr | ast.FormattedValue
_LONGEST_QUOTE = 60
_MOST_BROADCAST = 10**7


@dataclass
class Edit:
    changes: dict[ast.AST, str]
    """The code that takes each node's place."""
    words: str
    """What follows "if line 3"."""
    may_resize: bool = False
    """Whether it is mild enough for code that sets the size of an array or the length of a loop."""


class Draft:
    def __init__(self, source: str, name: str, outside: list[str]) -> None:
        """`outside` names the notebook's variables that the code reads."""
        self.source, self.name, self.outside = source, name, outside
        self.tree = ast.Module([*with_helpers(source, name)], [])
        self.parents = {child: node for node in ast.walk(self.tree) for child in ast.iter_child_nodes(node)}
        self.values: dict[ast.AST, Any] = {}
        self.variables: dict[str, Any] = {}
        """The last value of each argument and variable."""
        self._texts: dict[ast.AST, str] = {}
        self._to_brake = list(places_to_brake(self.parents))

    def text(self, node: ast.AST) -> str:
        if node not in self._texts:
            self._texts[node] = ast.unparse(node)
        return self._texts[node]

    def quote(self, node: ast.AST) -> str:
        text = self.text(node).partition("\n")[0]
        return f"`{text}`" if len(text) <= _LONGEST_QUOTE else f"`{text[:_LONGEST_QUOTE]}…`"

    def place(self, node: ast.AST) -> str:
        """A quotation that tells a name or a number from others like it."""
        if len(self.twins[self.text(node)]) == 1 or not isinstance(node, ast.Name | ast.Constant):
            return self.quote(node)
        around = self.parents[node]
        while not _is_quotable(around):
            around = self.parents[around]
        return f"the {self.quote(node)} in {self.quote(around)}"

    @cached_property
    def nodes(self) -> list[ast.stmt | ast.expr]:
        """Statements and values, line by line, and the smaller first, so that an edit is placed narrowly."""
        placed = [node for node in ast.walk(self.tree) if isinstance(node, ast.stmt | ast.expr)]
        found = [node for node in placed if isinstance(node, ast.stmt) or _is_value(node)]
        return sorted(found, key=lambda node: (node.end_lineno, node.end_col_offset, -node.col_offset))

    @cached_property
    def twins(self) -> dict[str, list[ast.AST]]:
        """The expressions that are written alike. A slip is often copied."""
        alike: dict[str, list[ast.AST]] = defaultdict(list)
        for node in filter(_is_value, self.nodes):
            alike[self.text(node)].append(node)
        return alike

    @cached_property
    def operands(self) -> dict[str, str]:
        """The numbers at hand, as code and in words. An array is left out if broadcasting it could fill the memory."""
        largest = max((value.size for value in self.values.values() if axes_of(value)), default=1)
        found = {}
        lengths = set()
        for name, value in self.variables.items():
            if is_numeric(value) and (np.size(value) == 1 or np.size(value) * largest <= _MOST_BROADCAST):
                found[name] = f"`{name}`"
            if axes_of(value) and len(value) not in lengths:
                lengths.add(len(value))
                found[f"len({name})"] = f"the length of `{name}`"
        return found

    @cached_property
    def outer_names(self) -> set[str]:
        """The attributes that it uses, and the names that are not its own variables."""
        attributes = {node.attr for node in self.parents if isinstance(node, ast.Attribute)}
        return attributes.union(*map(reads, self.tree.body))

    @property
    def has_a_long_column(self) -> bool:
        """Many edits could set it against a row of its own length, and the square would fill the memory."""
        shapes = [value.shape for value in self.values.values() if isinstance(value, np.ndarray)]
        return any(1 in shape and max(shape) ** 2 > 2 * _MOST_BROADCAST for shape in shapes)

    def is_number(self, node: ast.AST) -> bool:
        return is_numeric(self.values.get(node))

    def axes(self, node: ast.AST) -> int:
        return axes_of(self.values.get(node))

    def define_watched(self, scope: dict[str, Any]) -> None:
        """Define the functions so that a call fills in `values` and `variables`."""
        copy = ast.Module([*with_helpers(self.source, self.name)], [])
        originals = list(ast.walk(self.tree))
        places = {node: place for place, node in enumerate(ast.walk(copy))}

        def watch(place: int, value: Any) -> Any:
            self.values[originals[place]] = value
            self.variables |= {name: each for name, each in sys._getframe(1).f_locals.items() if name.isidentifier()}
            return value

        self.variables |= {name: scope[name] for name in self.outside}
        scope["_watch"] = watch
        _Watching(places).visit(copy)
        exec(compile(ast.fix_missing_locations(copy), _FILENAME, "exec"), scope)

    def define_edited(self, edit: Edit, scope: dict[str, Any]) -> None:
        with self._changed(edit.changes, with_brakes=True):
            code = compile(self.tree, _FILENAME, "exec")
        exec(code, scope)

    def rewritten(self, whole: ast.AST, part: ast.AST, text: str) -> str:
        with self._changed({part: text}):
            return ast.unparse(whole)

    @contextmanager
    def _changed(self, changes: dict[ast.AST, str], with_brakes: bool = False) -> Iterator[None]:
        """The tree is changed in place, since a copy costs more than most answers take to run."""
        undo = []
        to_brake = list(self._to_brake)
        try:
            for node, text in changes.items():
                new = _parsed(text, like=node)
                undo.append(self._replace(node, new))
                if "**" in text or "for " in text:
                    to_brake += places_to_brake(each for root in new for each in ast.walk(root))
            for node, field, method in to_brake if with_brakes else ():
                undo.append((node, field, getattr(node, field)))
                setattr(node, field, braked(getattr(node, field), method))
            yield
        finally:
            for parent, field, content in reversed(undo):
                setattr(parent, field, content)

    def _replace(self, node: ast.AST, new: list[Any]) -> tuple[ast.AST, str, Any]:
        parent = self.parents[node]
        for field, content in ast.iter_fields(parent):
            if content is node:
                setattr(parent, field, new[0])
                return parent, field, content
            if isinstance(content, list) and node in content:
                place = content.index(node)
                setattr(parent, field, content[:place] + new + content[place + 1 :])
                return parent, field, content
        raise LookupError(node)


class _Watching(ast.NodeTransformer):
    def __init__(self, places: dict[ast.AST, int]) -> None:
        self.places = places

    def visit(self, node: ast.AST) -> ast.AST:
        if isinstance(node, ast.JoinedStr | ast.arguments | ast.pattern):
            return node
        self.generic_visit(node)
        if not isinstance(node, ast.expr) or not _is_value(node):
            return node
        return ast.Call(ast.Name("_watch", ast.Load()), [ast.Constant(self.places[node]), node], [])


def axes_of(value: Any) -> int:
    return int(value.ndim) if isinstance(value, np.ndarray) or is_pandas(value, "Series", "DataFrame") else 0


def is_numeric(value: Any) -> bool:
    if isinstance(value, np.ndarray | np.generic) or is_pandas(value, "Series"):
        return bool(value.dtype.kind in "biuf")
    return isinstance(value, int | float)


def _parsed(text: str, like: ast.AST) -> list[Any]:
    return ast.parse(text).body if isinstance(like, ast.stmt) else [ast.parse(text, mode="eval").body]


def _is_quotable(node: ast.AST) -> bool:
    if isinstance(node, ast.Attribute):
        return False
    return isinstance(node, ast.stmt | ast.keyword) or _is_value(node)


def _is_value(node: ast.AST) -> bool:
    is_read = isinstance(getattr(node, "ctx", ast.Load()), ast.Load)
    return isinstance(node, ast.expr) and not isinstance(node, _NOT_VALUES) and is_read
