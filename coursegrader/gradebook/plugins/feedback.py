"""`nbgrader generate_feedback`."""

from coursegrader.gradebook.plugins.whole_run import WholeRun
from coursegrader.model.course import Course


class DiagnosticFeedback(WholeRun):
    def run(self, course: Course) -> None:
        from coursegrader.results.feedback import write_feedback

        for assignment, students in self.take_over(course).items():
            pages = write_feedback(course, assignment, students)
            self.converter.log.info("%s: wrote feedback for %d students.", assignment, len(pages))
