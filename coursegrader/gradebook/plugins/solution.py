"""`nbgrader generate_solution`, which as it stands keeps hidden tests and stops at an answer's marking scheme."""

from coursegrader.gradebook.plugins.whole_run import WholeRun
from coursegrader.model.course import Course


class WorkedSolutions(WholeRun):
    def run(self, course: Course) -> None:
        from coursegrader.gradebook.solutions import write_solutions

        self.converter.assignments = {}
        for assignment, _ in course.find("source", course.folders.assignment_id, "."):
            folder = course.folder("solution", assignment)
            if folder.exists() and not self.converter.force:
                self.converter.log.info("Skipping existing assignment: %s", folder)
                continue
            for path in write_solutions(course, assignment, folder.resolve()):
                self.converter.log.info("Wrote %s", path)
