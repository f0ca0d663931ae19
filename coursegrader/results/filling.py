"""`course export`: final scores, filled into a copy of the instructor's own sheet."""

from collections import Counter
from pathlib import Path

from coursegrader.gradebook.standings import read_standings
from coursegrader.lms.systems import read_sheet
from coursegrader.model.course import Course
from coursegrader.model.errors import CourseError
from coursegrader.model.origins import save_column
from coursegrader.model.standing import Status
from coursegrader.results.filler import Filled, Filler


def fill_column(course: Course, assignment: str, source: Path, target: Path, title: str | None) -> Filled:
    course.require(assignment)
    filler = _open(course, source, target)
    if not course.students("submitted", assignment):
        raise CourseError(f"Nobody has handed in {assignment}. Begin with `course import`.")
    columns = filler.columns(assignment, title)
    if len(columns) != 1:
        raise CourseError(filler.lms.ask_for_column(filler.sheet, assignment))
    filled = filler.fill(read_standings(course, assignment), columns[0])
    filler.sheet.save(target)
    if title:
        with course.locked():
            save_column(course, assignment, filled.heading)
    return filled


def fill_finished_columns(course: Course, source: Path, target: Path) -> tuple[list[Filled], list[str]]:
    """Also returns why each other assignment that has submissions was passed over."""
    filler = _open(course, source, target)
    begun = [assignment for assignment in course.assignments() if course.students("submitted", assignment)]
    if filler.lms.has_sheet_for_each_assignment:
        begun = [assignment for assignment in begun if filler.origins(assignment) and filler.columns(assignment, None)]
    candidates = {assignment: filler.columns(assignment, None) for assignment in begun}
    claims = Counter(column.index for columns in candidates.values() for column in columns)
    filled, passed_over = [], []
    for assignment, columns in candidates.items():
        if len(columns) != 1 or claims[columns[0].index] > 1:
            passed_over.append(f"{assignment}: no column is surely its own. Export it by name.")
            continue
        standings = read_standings(course, assignment)
        statuses = Counter(standing.status for standing in standings.students.values())
        waiting = [f"{statuses[status]} {status}" for status in (Status.UNGRADED, Status.AWAITING) if statuses[status]]
        if waiting:
            passed_over.append(f"{assignment}: not finished ({', '.join(waiting)}).")
        else:
            filled.append(filler.fill(standings, columns[0]))
    if not filled:
        raise CourseError(" ".join([f"{source.name} has no column of a finished assignment.", *passed_over]))
    filler.sheet.save(target)
    return filled, passed_over


def _open(course: Course, source: Path, target: Path) -> Filler:
    if target.exists() and target.samefile(source):
        raise CourseError("The filled copy needs a name of its own, so that your export stays as it is.")
    return Filler(course, *read_sheet(source))
