"""An exercise's points are those in its test cell's metadata. Its check and its heading repeat them."""

import ast
import re

from nbformat import NotebookNode

from coursegrader.authoring.exercises import Exercise
from coursegrader.model.notebooks import flags_of
from helpers.checks.code import parse

_HEADING = re.compile(r"^#+ ", re.MULTILINE)
_IN_HEADING = re.compile(r"^(#+ .*\()(\d+(?:\.\d+)?) points?\)", re.MULTILINE)


def points_of(exercise: Exercise) -> float:
    return float(flags_of(exercise.test_cell).get("points", 0))


def heading_cell(notebook: NotebookNode, exercise: Exercise) -> NotebookNode | None:
    """The prompt whose heading states the points of this exercise and of no other."""
    for section in sections_with_points(notebook):
        graded = [cell for cell in section if "points" in flags_of(cell)]
        if len(graded) == 1 and graded[0] is exercise.test_cell:
            return section[0]
    return None


def sections_with_points(notebook: NotebookNode) -> list[list[NotebookNode]]:
    """Each cell with one heading that states points, and the cells from it down to the next heading."""
    sections: list[list[NotebookNode]] = []
    for cell in notebook.cells:
        if cell.cell_type == "markdown" and not flags_of(cell).get("solution") and _HEADING.search(cell.source):
            sections.append([])
        if sections:
            sections[-1].append(cell)
    return [section for section in sections if len(_IN_HEADING.findall(section[0].source)) == 1]


def points_in_heading(cell: NotebookNode) -> float:
    return float(_IN_HEADING.findall(cell.source)[0][1])


def heading_with(source: str, points: float) -> str:
    unit = "point" if points == 1 else "points"
    return _IN_HEADING.sub(lambda match: f"{match[1]}{points:g} {unit})", source)


def check_with(source: str, name: str, points: float) -> str:
    """The test cell, with these points in the call that makes its check."""
    calls = (node for statement in parse(source) or [] for node in ast.walk(statement) if isinstance(node, ast.Call))
    for call in calls:
        if call.args and isinstance(call.args[0], ast.Constant) and call.args[0].value == name:
            stated = [keyword.value for keyword in call.keywords if keyword.arg == "points"]
            if stated:
                return replaced(source, stated[0], f"{points:g}")
            return replaced(source, call.args[0], f'"{name}", points={points:g}')
    return source


def replaced(source: str, node: ast.expr | ast.stmt, text: str) -> str:
    lines = source.encode().split(b"\n")
    before = [*lines[: node.lineno - 1], lines[node.lineno - 1][: node.col_offset]]
    last = node.end_lineno or node.lineno
    after = [lines[last - 1][node.end_col_offset :], *lines[last:]]
    return b"\n".join(before).decode() + text + b"\n".join(after).decode()
