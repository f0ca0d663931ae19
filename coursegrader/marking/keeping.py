"""Keeping a group's wrong code as a listed mistake in the assignment's answers file. Nothing here runs that code."""

import ast
import builtins
import keyword
import symtable
import textwrap
from contextlib import suppress
from pathlib import Path
from typing import cast

import nbformat

from coursegrader.authoring.exercises import Exercise, answers_file, find_exercises
from coursegrader.marking.groups import Group, find_group
from coursegrader.model import stored
from coursegrader.model.course import Course
from coursegrader.model.errors import CourseError
from coursegrader.model.notebooks import flags_of, read_cells, text_of
from coursegrader.model.taught import load_hints, save_hints
from helpers.checks.recognising import code_of

_IMPORTS = (ast.Import, ast.ImportFrom)
_DEFINITIONS = (*_IMPORTS, ast.FunctionDef, ast.Assign)


def draft_mistake(course: Course, assignment: str, identifier: str) -> str:
    """One function that holds all that it needs, from the group's shortest code that can give one."""
    group = find_group(course, assignment, identifier)
    notebook = _notebook(course, assignment, group)
    at_hand = _names_in(_answers(notebook))
    imports: list[ast.stmt] = [line for line in _notebook_code(notebook) if isinstance(line, _IMPORTS)]
    exercise = _exercise(notebook, group)
    drafts = []
    for version in group.versions:
        with suppress(SyntaxError, ValueError, RecursionError):
            statements = ast.parse(version.code).body
            if exercise.is_variable:
                statements = [_returning(exercise.name, statements)]
            if function := _self_contained(statements, exercise.name, imports, at_hand):
                drafts.append(function)
    drafts.sort(key=lambda function: (len(_needs(function) - at_hand), len(ast.unparse(function))))
    return ast.unparse(drafts[0]) if drafts else group.versions[0].code


def _returning(name: str, statements: list[ast.stmt]) -> ast.stmt:
    """A variable's mistake is a function of no arguments that returns its value."""
    function = cast(ast.FunctionDef, ast.parse(f"def {name}(): return {name}").body[0])
    function.body[:0] = statements
    return function


def _self_contained(
    statements: list[ast.stmt], name: str, imports: list[ast.stmt], at_hand: set[str]
) -> ast.FunctionDef | None:
    functions = [line for line in statements if isinstance(line, ast.FunctionDef) and line.name == name]
    if not functions:
        return None
    function = functions[-1]
    if ast.get_docstring(function) is not None:
        function.body = function.body[1:] or [ast.Pass()]
    for line in reversed(statements):
        if isinstance(line, _DEFINITIONS) and line not in functions and _names_in([line]) & _needs(function):
            function.body.insert(0, line)
    for line in imports:
        if _names_in([line]) & (_needs(function) - at_hand):
            function.body.insert(0, line)
    return function


def keep_mistake(course: Course, assignment: str, identifier: str, name: str, code: str) -> str:
    with course.locked():
        group = find_group(course, assignment, identifier)
        hints = load_hints(course, assignment)
        if not group.teaching.words:
            raise CourseError("Give the group a hint first.")
        if not (name.isidentifier() and name.isascii()) or keyword.iskeyword(name) or name.startswith(("right_", "_")):
            raise CourseError("A mistake's name is a Python name that does not begin with right_ or an underscore.")
        notebook = _notebook(course, assignment, group)
        function = _one_function(code, _names_in(_answers(notebook)))
        function.name = name
        function.body.insert(0, ast.Expr(ast.Constant(group.teaching.words)))
        _add_to_class(answers_file(notebook), _exercise(notebook, group).name, function)
        for hint in hints:
            if hint.id == group.id:
                hint.kept_as = name
        save_hints(course, assignment, hints)
    place = answers_file(notebook).relative_to(course.root).as_posix()
    return f"Added to {place}. Before you next hand it out, run “course tabulate {assignment}”."


def _one_function(code: str, at_hand: set[str]) -> ast.FunctionDef:
    try:
        statements = ast.parse(code).body
        compile(code, "mistake", "exec")
    except (SyntaxError, ValueError) as error:
        raise CourseError(f"This is not Python: {error}.") from error
    if len(statements) != 1 or not isinstance(function := statements[0], ast.FunctionDef):
        raise CourseError("Make this one function, with all that it needs inside it.")
    # Decorators, annotations and defaults would run whenever the answers file is read.
    function.returns = None
    for argument in ast.walk(function.args):
        if isinstance(argument, ast.arg):
            argument.annotation = None
    if function.decorator_list or any(isinstance(node, ast.Call) for node in ast.walk(function.args)):
        raise CourseError("Take out the decorators, and any call in the defaults.")
    if unknown := sorted(_needs(function) - at_hand):
        raise CourseError(f"The answers file has no {', '.join(unknown)}. Define or import that inside the function.")
    return function


def _add_to_class(path: Path, exercise: str, function: ast.FunctionDef) -> None:
    text = path.read_text("utf-8") if path.exists() else ""
    lines = text.split("\n")
    classes = [line for line in ast.parse(text).body if isinstance(line, ast.ClassDef) and line.name == exercise]
    if not classes:
        lines += ["", f"class {exercise}:", textwrap.indent(ast.unparse(function), "    "), ""]
    elif function.name in {"exact", *_names_in(classes[-1].body)}:
        raise CourseError(f"{exercise} already has something named {function.name}.")
    else:
        last = classes[-1].body[-1]
        indent = lines[last.lineno - 1][: last.col_offset]
        lines.insert(last.end_lineno or last.lineno, "\n" + textwrap.indent(ast.unparse(function), indent))
    stored.write_whole(path, "\n".join(lines).encode())


def _notebook(course: Course, assignment: str, group: Group) -> Path:
    return course.folder("source", assignment) / f"{group.notebook}.ipynb"


def _exercise(notebook: Path, group: Group) -> Exercise:
    for exercise in find_exercises(nbformat.read(notebook, 4), notebook):
        if flags_of(exercise.test_cell)["grade_id"] == group.cell:
            return exercise
    raise CourseError(f"{notebook.name} no longer has a check in the cell {group.cell}.")


def _answers(notebook: Path) -> list[ast.stmt]:
    """The answers file but for its classes, which bear the exercises' names and are not those functions."""
    path = answers_file(notebook)
    statements = ast.parse(path.read_text("utf-8")).body if path.exists() else []
    return [line for line in statements if not isinstance(line, ast.ClassDef)]


def _notebook_code(notebook: Path) -> list[ast.stmt]:
    code = [text_of(cell) for cell in read_cells(notebook) if cell["cell_type"] == "code"]
    return [statement for source in code for statement in code_of(source).statements]


def _symbols(statements: list[ast.stmt]) -> symtable.SymbolTable:
    return symtable.symtable("\n".join(map(ast.unparse, statements)), "code", "exec")


def _names_in(statements: list[ast.stmt]) -> set[str]:
    """The names that these statements bind."""
    symbols = _symbols(statements).get_symbols()
    return {symbol.get_name() for symbol in symbols if symbol.is_assigned() or symbol.is_imported()}


def _needs(function: ast.FunctionDef) -> set[str]:
    """The global names that it reads."""
    names = set()
    scopes = _symbols([function]).get_children()
    while scopes:
        scope = scopes.pop()
        names |= {symbol.get_name() for symbol in scope.get_symbols() if symbol.is_global()}
        scopes += scope.get_children()
    return names - set(dir(builtins))
