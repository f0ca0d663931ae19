"""`nbgrader generate_assignment`."""

from coursegrader.gradebook.plugins.whole_run import WholeRun
from coursegrader.model.course import Course


class GuardedRelease(WholeRun):
    def run(self, course: Course) -> None:
        from coursegrader.gradebook.register import refuse_new_cells

        if not self.converter.no_database:
            for assignment, _ in course.find("source", course.folders.assignment_id, "."):
                refuse_new_cells(course, assignment)
