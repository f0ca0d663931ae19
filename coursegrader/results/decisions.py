"""Dropping a question, and accepting a score that grading held back."""

from dataclasses import dataclass

from coursegrader.gradebook.deadlines import settle
from coursegrader.gradebook.masters import load_masters
from coursegrader.gradebook.opening import open_gradebook
from coursegrader.gradebook.register import ensure_registered
from coursegrader.gradebook.standings import read_standings
from coursegrader.model.adjustments import Drop, adjusting
from coursegrader.model.course import Course
from coursegrader.model.errors import CourseError
from coursegrader.model.marked import questions_of
from coursegrader.model.record import held_result
from coursegrader.model.standing import CellKey, Standing, Standings


@dataclass
class Dropped:
    cells: list[CellKey]
    before: Standings
    after: Standings

    def mean_change(self) -> tuple[int, float, float]:
        """How many students have a score, and its mean before and after, in per cent."""
        students = [student for student, standing in self.after.students.items() if standing.has_score]
        means = []
        for standings in (self.before, self.after):
            total = sum(standings.students[student].score for student in students)
            means.append(100 * total / (standings.most_points * len(students) or 1))
        return len(students), means[0], means[1]


def drop_question(course: Course, assignment: str, name: str, drop: Drop | None) -> Dropped:
    """None puts it back. The gradebook's marks and points stay as they are, so nothing is lost."""
    course.require(assignment)
    with course.locked():
        cells = _graded_cells(course, assignment, name)
        before = read_standings(course, assignment)
        if drop is None and not before.dropped.keys() & cells:
            raise CourseError(f"{name} is not dropped from {assignment}.")
        if drop == Drop.REMOVED and not any(points for key, points in before.points.items() if key not in cells):
            raise CourseError(f"That would leave {assignment} with no points. Use --credit to give everyone them all.")
        with adjusting(course, assignment) as adjustments:
            for notebook, cell in cells:
                dropped = adjustments.dropped.setdefault(notebook, {})
                dropped.pop(cell, None)
                if drop:
                    dropped[cell] = drop
        return Dropped(cells, before, settle(course, assignment))


def _graded_cells(course: Course, assignment: str, name: str) -> list[CellKey]:
    """A question goes by the id of its graded cell or of its answer, with "NOTEBOOK/" before it if need be."""
    ensure_registered(course, assignment)
    with open_gradebook(course) as gradebook:
        masters = load_masters(course, gradebook, assignment)
    found = []
    known = []
    for master in masters:
        for cell, question in questions_of(master).items():
            names = [cell, *question.answer_cells]
            in_full = [f"{master.name}/{each}" for each in names]
            known.append(in_full[-1] if len(masters) > 1 else names[-1])
            if name in names + in_full:
                found.append((master.name, cell))
    if len({notebook for notebook, _ in found}) != 1:
        raise CourseError(f"Name one question of {assignment}: {', '.join(dict.fromkeys(known))}.")
    return found


def accept_held(course: Course, assignment: str, students: list[str] | None, undo: bool) -> list[Standing]:
    """Of these students, or of all whom grading held. It lapses if their work or its points change."""
    with adjusting(course, assignment) as adjustments:
        standings = read_standings(course, assignment).students
        results = {student: held_result(standing.records.values()) for student, standing in standings.items()}
        held = {student: result for student, result in results.items() if result}
        if not held:
            raise CourseError(f"Grading holds back no score on {assignment}. See `course status {assignment}`.")
        for student in students or held:
            if student not in held:
                raise CourseError(f"Grading does not hold back {student!r}. See `course status {assignment}`.")
            adjustments.accepted[student] = held[student]
            if undo:
                del adjustments.accepted[student]
    standings = read_standings(course, assignment).students
    return [standings[student] for student in students or held]
