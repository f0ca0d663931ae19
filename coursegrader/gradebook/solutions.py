"""The worked solutions that students are given: run, with model answers, and with nothing else that was hidden."""

import tempfile
from pathlib import Path

import nbformat
from nbconvert.preprocessors import CellExecutionError, ClearOutputPreprocessor, ExecutePreprocessor
from nbformat import NotebookNode
from nbgrader.preprocessors import ClearHiddenTests, IncludeHeaderFooter

from coursegrader.gradebook.given import given_files, refuse_unreleasable
from coursegrader.gradebook.markers import Markers
from coursegrader.gradebook.plots import pictures
from coursegrader.gradebook.plugins.release import DropLeftovers
from coursegrader.model import stored
from coursegrader.model.course import Course
from coursegrader.model.errors import CourseError
from coursegrader.model.notebooks import flags_of
from helpers.checks import Question
from helpers.checks.tables import read_table

_IS_CHECK = "is_check"
"""A check is a long table that explains nothing, so it stays only for a plot that it draws, and folded."""


def write_solutions(course: Course, assignment: str, output: Path) -> list[Path]:
    """`output` is a notebook's path, or else a folder, which also gets the files that students were given."""
    course.require(assignment)
    sources = course.source_notebooks(assignment)
    is_notebook = output.suffix == ".ipynb"
    if is_notebook and len(sources) > 1:
        raise CourseError(f"{assignment} has {len(sources)} notebooks, so name a folder to write them in.")
    _refuse_handed_out(course, output)
    refuse_unreleasable(course, assignment)
    solved = {output if is_notebook else output / path.name: _solved(course, assignment, path) for path in sources}
    for path, notebook in solved.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        stored.write_whole(path, f"{nbformat.writes(notebook)}\n".encode())
    if not is_notebook:
        _copy_given(course, assignment, output)
    return list(solved)


def _refuse_handed_out(course: Course, output: Path) -> None:
    steps = [course.folder(step, name) for step in ("source", "release") for name in course.assignments()]
    for folder in [*steps, *course.shared, *(course.root / name for name in course.settings.lessons)]:
        if output.is_relative_to(folder.resolve()):
            raise CourseError(f"What is in {folder} goes into every handout, so write the solutions somewhere else.")


def _copy_given(course: Course, assignment: str, folder: Path) -> None:
    for path in given_files(course, assignment).files:
        stored.copy_file(path, folder / path.relative_to(course.folder("source", assignment)))


def _solved(course: Course, assignment: str, source: Path) -> NotebookNode:
    notebook = _worked(course, source)
    # As deep as the source's folder, so that relative paths hold, but what the code writes is thrown away.
    with tempfile.TemporaryDirectory(dir=course.state, ignore_cleanup_errors=True) as folder:
        _copy_given(course, assignment, Path(folder))
        running = ExecutePreprocessor(timeout=None, record_timing=False, coalesce_streams=True)
        running.extra_arguments = ["--IPKernelApp.log_level=ERROR"]
        try:
            running.preprocess(notebook, {"metadata": {"path": folder}})
        except CellExecutionError as error:
            stopped = [cell for cell in notebook.cells if cell.get("execution_count")][-1]
            name = flags_of(stopped).get("grade_id", notebook.cells.index(stopped) + 1)
            raise CourseError(f"The cell {name} of {source.name} raises {error.ename}: {error.evalue}") from error
    notebook.cells = [cell for cell in notebook.cells if not cell.metadata.get(_IS_CHECK) or pictures(cell.outputs)]
    for cell in notebook.cells:
        is_check = cell.metadata.get(_IS_CHECK)
        cell.metadata = nbformat.from_dict({"jupyter": {"source_hidden": True}} if is_check else {})
    return notebook


def _worked(course: Course, source: Path) -> NotebookNode:
    notebook = nbformat.read(source, 4)
    frame = IncludeHeaderFooter(config=course.config)
    frame.header, frame.footer = (part and str(course.root / part) for part in (frame.header, frame.footer))
    notebook, _ = frame.preprocess(notebook, {})
    notebook.cells = [_with_explanation(cell, source.parent) for cell in notebook.cells]
    for step in (ClearOutputPreprocessor(), ClearHiddenTests(config=course.config)):
        notebook, _ = step.preprocess(notebook, {})
    markers = Markers(course.config)
    for cell in notebook.cells:
        cell.source = markers.worked(cell.source)
        if cell.cell_type == "markdown" and flags_of(cell).get("solution"):
            cell.source = f"**Model answer**\n\n{cell.source}"
    notebook.cells = _without_hand_in([cell for cell in notebook.cells if cell.source.strip()])
    return DropLeftovers().preprocess(notebook, {})[0]


def _with_explanation(cell: NotebookNode, folder: Path) -> NotebookNode:
    """Without its hidden lines, a question's check would say only that the answer has the right form."""
    table = read_table(cell.source, folder) if cell.cell_type == "code" and flags_of(cell).get("grade") else None
    if not isinstance(table, Question):
        cell.metadata[_IS_CHECK] = table is not None
        return cell
    explained = NotebookNode(cell_type="markdown", metadata=NotebookNode())
    explained.source = "\n\n".join(f"**({key}) is right.** {table.explanations[key]}" for key in table.keys)
    if "id" in cell:
        explained.id = cell.id
    return explained


def _without_hand_in(cells: list[NotebookNode]) -> list[NotebookNode]:
    """The hand-in cell checks a student's saved file. Its heading goes with it."""
    kept: list[NotebookNode] = []
    for cell in cells:
        if cell.cell_type != "code" or "helpers.handin" not in cell.source:
            kept.append(cell)
        elif kept and kept[-1].cell_type == "markdown" and kept[-1].source.startswith("#"):
            kept.pop()
    return kept
