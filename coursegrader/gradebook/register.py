"""Keeping the gradebook's copy of an assignment in step with `source/`."""

import io
import logging
import re
import tempfile
from pathlib import Path

from nbgrader.converters import GenerateAssignment, NbGraderException
from nbgrader.coursedir import CourseDirectory
from nbgrader.preprocessors import IncludeHeaderFooter

from coursegrader.gradebook.cells import find_assignment
from coursegrader.gradebook.opening import open_gradebook
from coursegrader.model.course import Course
from coursegrader.model.errors import CourseError
from coursegrader.model.notebooks import flags_of, read_cells


def generate(course: Course, assignment: str, into: Path) -> None:
    """Run nbgrader's `generate_assignment`, which also updates the gradebook, with another folder for `release/`."""
    course.require(assignment)
    logged = io.StringIO()
    log = logging.Logger(__name__, logging.ERROR)
    log.addHandler(logging.StreamHandler(logged))
    folders = CourseDirectory(config=course.config, root=str(course.root), db_url=course.folders.db_url)
    folders.release_directory, folders.assignment_id, folders.notebook_id = str(into), assignment, "*"
    try:
        with course.locked():
            GenerateAssignment(coursedir=folders, config=course.config, log=log).start()
    except NbGraderException as error:
        if isinstance(error.__cause__, CourseError):
            raise error.__cause__ from None
        causes = re.findall(r"^[\w.]+(?:Error|Exception): .*", logged.getvalue(), re.MULTILINE) or [str(error)]
        raise CourseError(f"nbgrader cannot generate {assignment} from its source. {causes[-1]}") from error


def register(course: Course, assignment: str) -> None:
    with tempfile.TemporaryDirectory() as unused:
        generate(course, assignment, Path(unused))


def ensure_registered(course: Course, assignment: str) -> None:
    """A fresh course has `release/` but no gradebook."""
    with open_gradebook(course) as gradebook:
        known = find_assignment(gradebook, assignment)
        if known and known.notebooks:
            return
    register(course, assignment)


def refuse_new_cells(course: Course, assignment: str) -> None:
    """nbgrader cannot add or remove its cells once work is graded, and deletes the release when it finds out."""
    with open_gradebook(course) as gradebook:
        known = find_assignment(gradebook, assignment)
        if known is None or not known.num_submissions:
            return
        graded = {f"{notebook.name}/{cell.name}" for notebook in known.notebooks for cell in notebook.source_cells}
    frame = IncludeHeaderFooter(config=course.config)
    framing = [name for part in (frame.header, frame.footer) if part for name in _cell_names(course.root / part)]
    written = set()
    for path in course.source_notebooks(assignment):
        written |= {f"{path.stem}/{name}" for name in [*framing, *_cell_names(path)]}
    if changed := sorted(graded ^ written):
        raise CourseError(
            f"{assignment} already has submissions in the gradebook, so its nbgrader cells can be edited but not "
            f"added or removed. Nothing was changed. Undo the change to: {', '.join(changed)}."
        )


def _cell_names(path: Path) -> list[str]:
    names = []
    for flags in map(flags_of, read_cells(path)):
        if any(flags.get(kind) for kind in ("grade", "solution", "locked", "task")):
            names.append(flags.get("grade_id", ""))
    return names
