"""`nbgrader export`."""

import sys
from pathlib import Path

from nbgrader.api import Gradebook
from nbgrader.converters import NbGraderException
from nbgrader.plugins import ExportPlugin

from coursegrader.gradebook.plugins.whole_run import in_nbgraders_terms
from coursegrader.model.course import Course
from coursegrader.model.faults import unusable


class StatusExport(ExportPlugin):
    def export(self, gradebook: Gradebook) -> None:
        from coursegrader.results.export import export_scores

        course = Course(self.parent.coursedir, self.config)
        target = Path(self.to or "grades.csv")
        try:
            with in_nbgraders_terms(self.log):
                export_scores(course, target, list(map(str, self.assignment)), list(map(str, self.student)))
        except NbGraderException:
            sys.exit(1)
        except OSError as error:
            self.log.error("%s", unusable(error.filename or str(target), error.strerror))
            sys.exit(1)
        self.log.info("Exported grades to %s", target)
