"""Finding an author's errors before students see them."""

import math
import re
from collections.abc import Iterator
from pathlib import Path

import nbformat
from IPython.core.inputtransformer2 import TransformerManager
from nbformat import NotebookNode

from coursegrader.authoring import points
from coursegrader.authoring.exercises import Exercise, find_exercises
from coursegrader.gradebook.markers import Markers
from coursegrader.model.course import Course
from coursegrader.model.errors import CourseError
from coursegrader.model.lessons import sections
from coursegrader.model.notebooks import flags_of, is_test
from helpers.checks import Check, Question
from helpers.checks.history import syntax_problem
from helpers.checks.recognising import code_of
from helpers.checks.tables import read_table

_HIDDEN_CASE = re.compile(r"^\s*\w+\.(hidden|right|wrong)\(", re.MULTILINE)


def vet(course: Course, path: Path) -> None:
    """Raise CourseError, naming the cell, at the first error in a source notebook.

    A notebook without checks passes unless a test cell is not Python. The answers file plays no part.
    """
    notebook = nbformat.read(path, 4)
    if notebook.metadata.get("kernelspec", {}).get("language", "python") != "python":
        return
    for cell, problem in _problems(course, notebook, path):
        raise CourseError(f"In {path.name}, the cell {flags_of(cell).get('grade_id')} {problem.rstrip('.')}.")


def _problems(course: Course, notebook: NotebookNode, path: Path) -> Iterator[tuple[NotebookNode, str]]:
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    yield from _syntax_errors(list(filter(is_test, code)))
    exercises = find_exercises(notebook, path)
    if exercises:
        given = [cell for cell in code if flags_of(cell).get("locked") and not is_test(cell)]
        yield from _syntax_errors([*given, *(exercise.answer_cell for exercise in exercises)])
    if exercises and not course.students("autograded", path.parent.name):  # Graded cells can no longer be removed.
        yield from _repeated_checks(exercises)
        yield from _missing_sections(course, exercises)
    markers = Markers(course.config)
    names = {exercise.name for exercise in exercises}
    for exercise in exercises:
        if exercise.name not in code_of(exercise.solution_source).bound:
            yield exercise.answer_cell, f"does not define {exercise.name}, which its check tries"
        if _has_loose_copy(exercise, code):
            yield exercise.answer_cell, "is answered in a cell with no ID too: delete that, or make it read-only"
        if taken := names & code_of(exercise.test_cell.source).bound:
            yield exercise.test_cell, f"would overwrite the answer {min(taken)}: use another name there"
        for problem in _release_problems(exercise, markers):
            yield exercise.test_cell, problem
        for problem in _table_problems(notebook, exercise):
            yield exercise.test_cell, f"{problem}: run `course tabulate {path.parent.name}`"
        if isinstance(exercise.table, Question) and not exercise.table.keys:
            yield exercise.test_cell, "has no right option, so every option would score"
        with exercise.running():
            verdict = exercise.table.try_in({exercise.name: exercise.solution()})
        if verdict.score != exercise.table.points:
            remedy = f"mend one of them, and run `course tabulate {path.parent.name}`"
            yield exercise.test_cell, f"does not give the solution full marks: {remedy}"
    if exercises:
        yield from _misstated_points(notebook)


def _repeated_checks(exercises: list[Exercise]) -> Iterator[tuple[NotebookNode, str]]:
    first_checks: dict[str, str] = {}
    for exercise in exercises:
        if first := first_checks.get(exercise.name):
            yield exercise.test_cell, f"checks {exercise.name}, as {first} does: give an answer one check"
        first_checks[exercise.name] = flags_of(exercise.test_cell)["grade_id"]


def _missing_sections(course: Course, exercises: list[Exercise]) -> Iterator[tuple[NotebookNode, str]]:
    """A section of a chapter that the lessons do not have passes: it may be in a book, or in a lesson left out."""
    known = sections(course)
    chapters = {number.partition(".")[0] for number in known if "." in number}
    for exercise in exercises:
        named = [exercise.table.section]
        if isinstance(exercise.table, Check):
            named += [section for _, section in exercise.table.hints.values()]
        for section in named:
            chapter, _, within = section.partition(".")
            if within and chapter in chapters and section not in known:
                yield exercise.test_cell, f"points to section {section}, which no lesson has"


def _release_problems(exercise: Exercise, markers: Markers) -> Iterator[str]:
    released = markers.visible(exercise.test_cell.source)
    if _HIDDEN_CASE.search(released):
        yield "has a hidden case or an option outside its hidden tests, which students would get"
    try:
        read_table(released, exercise.folder)
    except Exception as error:
        yield f"does not run without its hidden tests, as students get it: {error}"


def _has_loose_copy(exercise: Exercise, code: list[NotebookNode]) -> bool:
    """Whether a cell that nbgrader hands out as it is, and that nobody made read-only, defines the answer."""
    loose = [cell for cell in code if not flags_of(cell).get("grade_id")]
    return any(exercise.name in code_of(cell.source).bound for cell in loose)


def _misstated_points(notebook: NotebookNode) -> Iterator[tuple[NotebookNode, str]]:
    for section in points.sections_with_points(notebook):
        answers = [cell for cell in section if flags_of(cell).get("solution")]
        worth = sum(float(flags_of(cell).get("points", 0)) for cell in section)
        stated = points.points_in_heading(section[0])
        if answers and not math.isclose(worth, stated):
            yield (
                answers[0],
                f"is in an exercise whose cells are worth {worth:g} points, but whose heading says {stated:g}",
            )


def _syntax_errors(cells: list[NotebookNode]) -> Iterator[tuple[NotebookNode, str]]:
    for cell in cells:
        if problem := syntax_problem(TransformerManager().transform_cell(cell.source)):
            yield cell, problem


def _table_problems(notebook: NotebookNode, exercise: Exercise) -> Iterator[str]:
    table, worth = exercise.table, points.points_of(exercise)
    if isinstance(table, Check):
        if not table.cases or any(case.expected is None for case in table.cases):
            yield "has a case without values, or no case"
        for mistake in table.hints:
            if not any(mistake in case.mistaken for case in table.cases):
                yield f"has no values for the mistake {mistake}"
    if table.points != worth:
        yield f"is worth {worth:g} points, but its check says {table.points:g}"
    heading = points.heading_cell(notebook, exercise)
    if heading and (stated := points.points_in_heading(heading)) != worth:
        yield f"is worth {worth:g} points, but its heading says {stated:g}"
