"""`nbgrader autograde`."""

import logging

from nbgrader.converters import NbGraderException

from coursegrader.gradebook.plugins.whole_run import WholeRun
from coursegrader.model.course import Course
from coursegrader.model.errors import CourseError


class ConfinedAutograde(WholeRun):
    def run(self, course: Course) -> None:
        from coursegrader.gradebook.deadlines import settle
        from coursegrader.gradebook.due import has_ungenerated_edits
        from coursegrader.grading.batch import grade_class

        if self.config.Execute.get("enabled") is False:
            raise CourseError("--no-execute is not available: a test that did not run never scores.")
        failures = 0
        for assignment, students in self.take_over(course).items():
            summary = grade_class(course, assignment, students, self.converter.force)
            if not summary.graded:  # An upload may have a new time, and nothing else.
                settle(course, assignment)
            failures += len(summary.failed)
            for line in summary.lines():
                self.converter.log.log(logging.WARNING if summary.failed else logging.INFO, "%s", line)
            for student, holds in sorted(summary.held.items()):
                self.converter.log.warning("On hold, %s: %s", student, " ".join(holds))
            if has_ungenerated_edits(course, assignment):
                advice = f"No score is final until you run `course grade {assignment}`."
                self.converter.log.warning("The tests or points in source/%s have been edited. %s", assignment, advice)
        if failures:
            raise NbGraderException(f"{failures} submissions could not be graded.")
