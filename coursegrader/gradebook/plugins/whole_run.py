"""Taking over a converter's run.

nbgrader makes one exporter for a whole run, before its loop over submissions. The exporters built on this one do
the run's work at that moment, and leave the loop an empty list.
"""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from nbconvert.exporters import NotebookExporter
from nbgrader.converters import NbGraderException

from coursegrader.model.course import Course
from coursegrader.model.errors import CourseError


class WholeRun(NotebookExporter):
    def __init__(self, parent: Any, **kwargs: Any) -> None:
        super().__init__(parent=parent, **kwargs)
        self.converter = parent
        with in_nbgraders_terms(parent.log):
            self.run(Course(parent.coursedir, parent.config))

    def run(self, course: Course) -> None:
        raise NotImplementedError

    def take_over(self, course: Course) -> dict[str, list[str]]:
        """The students of each assignment that the command line selects."""
        self.converter.assignments = {}
        names = sorted({name for name, _ in course.find("submitted", course.folders.assignment_id)})
        return {name: course.students("submitted", name, course.folders.student_id) for name in names}


@contextmanager
def in_nbgraders_terms(log: Any) -> Iterator[None]:
    try:
        yield
    except CourseError as error:
        log.error("%s", error)
        raise NbGraderException(str(error)) from error
    except KeyboardInterrupt:
        log.error("Interrupted. Nothing is lost: run the command again to finish.")
        sys.exit(130)
