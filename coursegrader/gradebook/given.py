"""What of an assignment's source folder students are given, and what they must not be."""

import copy
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import permutations
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from nbgrader.nbgraderformat import MetadataValidator, ValidationError
from nbgrader.utils import find_all_files, is_grade, is_solution

from coursegrader.gradebook.markers import Markers
from coursegrader.model.course import Course
from coursegrader.model.errors import CourseError
from coursegrader.model.notebooks import flags_of
from coursegrader.model.secrets import ANSWERS_SUFFIX, Secrets

_MISSPELT_REGION = re.compile(
    r"^[ \t]*((?:###|===)+ *BEGIN[ _](?:SOLUTION|HIDDEN|MARK).*)\n(?=[\s\S]*?\bEND[ _])", re.IGNORECASE | re.MULTILINE
)


@dataclass
class Given:
    files: list[Path]
    withheld: list[Path]
    """Files that hold solutions, hidden tests or a marking scheme."""


def given_files(course: Course, assignment: str) -> Given:
    """The files beside an assignment's notebooks."""
    source = str(course.folder("source", assignment))
    paths = sorted(map(Path, find_all_files(source, [*course.folders.ignore, "*.ipynb"])))
    if not paths:
        return Given([], [])
    secrets = _all_secrets(course, assignment)
    withheld = [path for path in paths if secrets.are_in(path)]
    return Given([path for path in paths if path not in withheld], withheld)


def markers_of(course: Course) -> Secrets:
    """Enough to know a copy of any source notebook or file of answers by."""
    markers = Markers(course.config)
    secrets = Secrets([*markers.solution, *markers.tests, *markers.scheme])
    for path in (course.root / course.folders.source_directory).glob(f"*{ANSWERS_SUFFIX}"):
        secrets.add_staff_file(path)
    return secrets


def refuse_unreleasable(course: Course, assignment: str) -> None:
    """Find what would stop nbgrader, which deletes the old release first and names no cell, or would leak."""
    secrets = _all_secrets(course, assignment)
    for path in secrets.notebooks:
        is_tracked = any(cell.metadata.get("nbgrader") for cell in _read(path).cells)
        if not is_tracked and secrets.are_in(path):
            raise CourseError(f"{path} holds a solution and would go to students whole. Move it out of that folder.")
    for original, other in permutations(secrets.notebooks, 2):
        if _is_duplicate(other, original):
            raise CourseError(f"{other} is a copy of {original.name}, so its points would count twice. Move it away.")


def _is_duplicate(other: Path, original: Path) -> bool:
    """As `a-Copy1` and `a_old` are of `a`, if they have most of its tests."""
    if original.stem not in other.stem:
        return False
    tests = _tests_in(original)
    return 2 * len(tests & _tests_in(other)) > len(tests)


def _tests_in(path: Path) -> set[tuple[str, str]]:
    tests = [cell for cell in _read(path).cells if is_grade(cell) and not is_solution(cell)]
    return {(cell.metadata.nbgrader.grade_id, cell.source) for cell in tests}


def _all_secrets(course: Course, assignment: str) -> Secrets:
    secrets = markers_of(course)
    secrets.notebooks = course.source_notebooks(assignment)
    for path in secrets.notebooks:
        for written, released in _as_released(course, path):
            secrets.add(written.source, released.source)
    return secrets


def _as_released(course: Course, path: Path) -> Iterator[tuple[NotebookNode, NotebookNode]]:
    notebook = _read(path)
    language = notebook.metadata.get("kernelspec", {}).get("language", "python")
    clearers = Markers(course.config).clearers
    validator = MetadataValidator()
    names = set()
    for number, cell in enumerate(notebook.cells, 1):
        name = flags_of(cell).get("grade_id")
        released = copy.deepcopy(cell)
        try:
            validator.validate_cell(released)
            if name and name in names:
                raise ValidationError("an earlier cell has the same ID")
            for clearer in clearers:
                clearer.preprocess_cell(released, {"language": language}, number)
            if misspelt := _MISSPELT_REGION.search(released.source):
                raise ValidationError(f"nbgrader does not know the marker {misspelt[1]!r}, so it would hide nothing")
        except (RuntimeError, ValidationError, KeyError) as error:
            cause = " ".join(str(error).split("\n\n")[0].split()).rstrip(".")
            raise CourseError(f"The cell {name or number} of {path.name} cannot be released: {cause}.") from error
        names.add(name)
        yield cell, released


def _read(path: Path) -> NotebookNode:
    try:
        return nbformat.read(path, 4)
    except (ValueError, nbformat.ValidationError) as error:
        raise CourseError(f"{path} is damaged, or is not a notebook.") from error
