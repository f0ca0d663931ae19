"""`course grade`: bringing an assignment's tests, scores and feedback up to date."""

from dataclasses import dataclass

from coursegrader.gradebook.deadlines import settle
from coursegrader.gradebook.due import take_up_edits
from coursegrader.gradebook.standings import read_standings
from coursegrader.grading.batch import Summary, grade_class
from coursegrader.model.course import Course
from coursegrader.model.errors import CourseError
from coursegrader.model.standing import Standing, Status
from coursegrader.results.feedback import write_feedback


@dataclass
class Regraded:
    summary: Summary
    standings: list[Standing]
    earlier_scores: dict[str, float]
    pages: int

    @property
    def is_complete(self) -> bool:
        return not any(standing.status in (Status.FAILED, Status.HELD) for standing in self.standings)

    def lines(self) -> list[str]:
        changed = []
        held = []
        for standing in self.standings:
            earlier = self.earlier_scores.get(standing.student, standing.score)
            if standing.has_score and earlier != standing.score:
                changed.append(f"  {standing.label}: {earlier:g} → {standing.score:g}")
            if standing.status == Status.HELD:
                held.append(standing)
        lines = self.summary.lines()
        if changed:
            lines += ["Scores that changed:", *changed]
        if to_remark := [standing for standing in self.standings if standing.has_score and standing.to_remark]:
            lines.append("Changed since they were marked, so mark them again:")
            lines += [f"  {standing.label}: {', '.join(standing.to_remark)}" for standing in to_remark]
        for cause in dict.fromkeys(standing.cause for standing in held):
            lines.append(f"Held back. {cause}")
            lines += [f"  {standing.label}" for standing in held if standing.cause == cause]
        awaiting = sum(standing.status == Status.AWAITING for standing in self.standings)
        lines.append(
            f"{len(changed)} scores changed, {awaiting} await manual marks, "
            f"and {self.pages} have feedback in feedback/."
        )
        return lines


def regrade(course: Course, assignment: str, students: list[str] | None = None, force: bool = False) -> Regraded:
    """Grade what is due of these students' work, or of everyone's. Marks and comments are kept."""
    course.require(assignment)
    handed_in = course.students("submitted", assignment)
    if unknown := sorted(set(students or []) - set(handed_in)):
        raise CourseError(f"There is no submission of {assignment} from {', '.join(map(repr, unknown))}.")
    with course.locked():
        before = read_standings(course, assignment).students
        earlier_scores = {student: standing.score for student, standing in before.items() if standing.records}
        take_up_edits(course, assignment)
        summary = grade_class(course, assignment, students or handed_in, force)
        after = settle(course, assignment).students
        pages = write_feedback(course, assignment, students)
    return Regraded(summary, [after[student] for student in students or after], earlier_scores, len(pages))
