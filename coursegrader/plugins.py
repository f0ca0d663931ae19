"""How the course plugs into nbgrader: `configure` names these classes in nbgrader's own settings.

nbgrader makes one exporter for a whole run, before its loop over submissions. The exporters here do the run's
work at that moment, and leave the loop an empty list.
"""

import logging
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from nbconvert.exporters import NotebookExporter
from nbgrader.api import Gradebook
from nbgrader.converters import NbGraderException
from nbgrader.exchange.default import ExchangeCollect
from nbgrader.plugins import ExportPlugin
from traitlets.config import Config

from coursegrader.course import Course
from coursegrader.errors import CourseError


def configure(c: Config, root: Path) -> None:
    c.CourseDirectory.root = str(root)
    c.GenerateAssignment.exporter_class = "coursegrader.plugins.GuardedRelease"
    c.ExchangeFactory.collect = "coursegrader.plugins.CollectWithoutFollowingLinks"
    c.Autograde.exporter_class = "coursegrader.plugins.ConfinedAutograde"
    c.AssignLatePenalties.plugin_class = "coursegrader.settings.LatePenalty"
    c.GenerateFeedback.exporter_class = "coursegrader.plugins.DiagnosticFeedback"
    c.ExportApp.plugin_class = "coursegrader.plugins.StatusExport"
    for folder in ("exchange", "assignments"):
        (root / folder).mkdir(exist_ok=True)
    c.Exchange.root = str(root / "exchange")
    c.Exchange.cache = str(root / "exchange" / ".cache")
    c.Exchange.assignment_dir = str(root / "assignments")


class _WholeRun(NotebookExporter):
    def __init__(self, parent: Any, **kwargs: Any) -> None:
        super().__init__(parent=parent, **kwargs)
        self.converter = parent
        with _in_nbgraders_terms(parent.log):
            self.run(Course(parent.coursedir, parent.config))

    def run(self, course: Course) -> None:
        raise NotImplementedError

    def take_over(self, course: Course) -> dict[str, list[str]]:
        """The students of each assignment that the command line selects."""
        self.converter.assignments = {}
        names = sorted({name for name, _ in course.find("submitted", course.folders.assignment_id)})
        return {name: course.students("submitted", name, course.folders.student_id) for name in names}


class GuardedRelease(_WholeRun):
    def run(self, course: Course) -> None:
        from coursegrader.release.register import refuse_new_cells

        if not self.converter.no_database:
            for assignment, _ in course.find("source", course.folders.assignment_id, "."):
                refuse_new_cells(course, assignment)


class ConfinedAutograde(_WholeRun):
    def run(self, course: Course) -> None:
        from coursegrader.grading.batch import grade_class, is_ungraded

        if self.config.Execute.get("enabled") is False:
            raise CourseError("--no-execute is not available: a test that did not run never scores.")
        is_due = (lambda *_: True) if self.converter.force else is_ungraded
        failures = 0
        for assignment, students in self.take_over(course).items():
            summary = grade_class(course, assignment, students, is_due, self.converter)
            failures += len(summary.failed)
            for line in summary.lines():
                self.converter.log.log(logging.WARNING if summary.failed else logging.INFO, "%s", line)
        if failures:
            raise NbGraderException(f"{failures} submissions could not be graded.")


class DiagnosticFeedback(_WholeRun):
    def run(self, course: Course) -> None:
        from coursegrader.results.feedback import write_feedback

        for assignment, students in self.take_over(course).items():
            pages = write_feedback(course, assignment, students)
            self.converter.log.info("%s: wrote feedback for %d students.", assignment, len(pages))


class StatusExport(ExportPlugin):
    def export(self, gradebook: Gradebook) -> None:
        from coursegrader.results.export import export_scores

        course = Course(self.parent.coursedir, self.config)
        target = Path(self.to or "grades.csv")
        try:
            with _in_nbgraders_terms(self.log):
                export_scores(course, target, list(map(str, self.assignment)), list(map(str, self.student)))
        except NbGraderException:
            sys.exit(1)
        self.log.info("Exported grades to %s", target)


class CollectWithoutFollowingLinks(ExchangeCollect):
    """Stock copies what a link points at, so a link to the solution would be collected as the answer."""

    def do_copy(self, src: str, dest: str, log: Any = None) -> None:
        if Path(src).is_symlink():
            self.log.error("Not collecting %s: it is a link.", src)
            return
        with tempfile.TemporaryDirectory() as scratch:
            super().do_copy(shutil.copytree(src, f"{scratch}/files", symlinks=True, ignore=_links), dest, log)


def _links(folder: str, names: list[str]) -> list[str]:
    paths = (Path(folder, name) for name in names)
    return [path.name for path in paths if path.is_symlink() or not (path.is_file() or path.is_dir())]


@contextmanager
def _in_nbgraders_terms(log: Any) -> Iterator[None]:
    try:
        yield
    except CourseError as error:
        log.error("%s", error)
        raise NbGraderException(str(error)) from error
    except KeyboardInterrupt:
        log.error("Interrupted. Nothing is lost: run the command again to finish.")
        sys.exit(130)
