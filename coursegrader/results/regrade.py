"""`course grade`: bringing an assignment's tests, scores and feedback up to date."""

from dataclasses import dataclass
from pathlib import Path

from coursegrader.gradebook.deadlines import settle
from coursegrader.gradebook.due import take_up_edits
from coursegrader.gradebook.standings import read_standings
from coursegrader.grading.batch import Summary, grade_class
from coursegrader.model.course import Course
from coursegrader.model.digest import Files, digest_of
from coursegrader.model.errors import CourseError
from coursegrader.model.standing import Standing, Standings, Status
from coursegrader.model.ticks import marking_folder
from coursegrader.results.feedback import has_feedback, write_feedback


@dataclass
class Regraded:
    summary: Summary
    standings: list[Standing]
    earlier_scores: dict[str, float]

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
        pages = sum(map(has_feedback, self.standings))
        lines.append(
            f"{len(changed)} scores changed, {awaiting} await manual marks, and {pages} have feedback in feedback/."
        )
        return lines


def regrade(course: Course, assignment: str, students: list[str] | None = None, force: bool = False) -> Regraded:
    """Grade what is due of these students' work, or of everyone's. Marks and comments are kept."""
    course.require(assignment)
    handed_in = course.students("submitted", assignment)
    if unknown := sorted(set(students or []) - set(handed_in)):
        raise CourseError(f"There is no submission of {assignment} from {', '.join(map(repr, unknown))}.")
    chosen = students or handed_in
    with course.locked():
        before = read_standings(course, assignment)
        was_edited = take_up_edits(course, assignment)
        if force or was_edited or not all(before.students[student].has_score for student in chosen):
            summary = grade_class(course, assignment, chosen, force)
            after = settle(course, assignment)
        else:
            summary = Summary(assignment, skipped=len(chosen))
            after = settle(course, assignment, before)
        if students or force or not _is_feedback_current(course, after):
            write_feedback(course, assignment, students)
            if not students:
                _feedback_note(course, assignment).write_text(_feedback_digest(course, after), "utf-8")
    earlier_scores = {student: standing.score for student, standing in before.students.items() if standing.records}
    return Regraded(summary, [after.students[student] for student in students or after.students], earlier_scores)


def _is_feedback_current(course: Course, standings: Standings) -> bool:
    note = _feedback_note(course, standings.assignment)
    return note.exists() and note.read_text("utf-8") == _feedback_digest(course, standings)


def _feedback_note(course: Course, assignment: str) -> Path:
    return course.state / f"{assignment}.feedback"


def _feedback_digest(course: Course, standings: Standings) -> str:
    """Of the pages and of what they are made from. Writing them all again is most of a run with nothing due."""
    name = standings.assignment
    paths = {f"feedback/{student}": course.folder("feedback", name, student) for student in standings.students}
    paths |= {"source": course.folder("source", name), "marking": marking_folder(course, name)}
    paths["templates"] = Path(__file__).with_name("templates")
    paths |= {f"lessons/{lesson}": course.root / lesson for lesson in course.settings.lessons}
    return digest_of((standings, Files(paths, [], follow_links=False).status))
