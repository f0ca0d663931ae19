"""`nbgrader generate_feedback` and `nbgrader release_feedback`."""

from nbgrader.exchange.default import ExchangeReleaseFeedback

from coursegrader.gradebook.plugins.whole_run import WholeRun
from coursegrader.gradebook.standings import read_standings
from coursegrader.model.course import Course
from coursegrader.model.errors import CourseError


class DiagnosticFeedback(WholeRun):
    def run(self, course: Course) -> None:
        from coursegrader.results.feedback import write_feedback

        left_out = []
        for assignment, students in self.take_over(course).items():
            pages = write_feedback(course, assignment, students)
            self.converter.log.info("%s: wrote feedback for %d students.", assignment, len(pages))
            if without := [student for student in students if student not in pages]:
                standings = read_standings(course, assignment).students
                left_out += [f"{standings[student].label}: {standings[student].cause}" for student in without]
        if left_out:
            raise CourseError("\n  ".join(["No feedback was written for:", *left_out]))


class ReleaseCurrentFeedback(ExchangeReleaseFeedback):
    """A page can be older than the last mark, resubmission or extension, so it is brought up to date first."""

    def copy_files(self) -> None:
        from coursegrader.results.feedback import write_feedback

        course = Course(self.coursedir, self.config)
        chosen = self.coursedir.student_id or "*"
        excluded = self.coursedir.student_id_exclude
        outside = []
        for assignment in sorted({name for name, _ in course.find("feedback", self.coursedir.assignment_id, chosen)}):
            students = set(course.students("feedback", assignment, chosen))
            students &= set(course.students("submitted", assignment, chosen))
            try:
                write_feedback(course, assignment, sorted(students))
            except CourseError as error:
                self.fail(str(error))
            outside += self._outside_the_exchange(course, assignment, chosen)
        self.coursedir.student_id_exclude = ",".join([excluded, *outside])
        try:
            super().copy_files()
        finally:  # Formgrader goes on using this object.
            self.coursedir.student_id_exclude = excluded

    def _outside_the_exchange(self, course: Course, assignment: str, chosen: str) -> list[str]:
        """The exchange has no address for work that was imported or put in place by hand."""
        students = []
        for student in course.students("feedback", assignment, chosen):
            folder = course.folder("feedback", assignment, student)
            if not (folder / "submission_secret.txt").exists():
                self.log.warning("%s did not submit through the exchange. Send them their page in %s.", student, folder)
                students.append(student)
        return students
