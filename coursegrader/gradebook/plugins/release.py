"""`nbgrader generate_assignment`, which stops at an author's error before it deletes anything, and leaks nothing."""

import glob
import os
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from nbformat import NotebookNode
from nbgrader.preprocessors import NbGraderPreprocessor

from coursegrader.gradebook.plugins.whole_run import WholeRun
from coursegrader.model.course import Course


class GuardedRelease(WholeRun):
    def run(self, course: Course) -> None:
        from coursegrader.authoring.vet import vet
        from coursegrader.gradebook.deadlines import remove_empty_submissions
        from coursegrader.gradebook.given import given_files, refuse_unreleasable
        from coursegrader.gradebook.plugins.short_checks import ShortenChecks
        from coursegrader.gradebook.register import refuse_new_cells

        for assignment, _ in course.find("source", course.folders.assignment_id, "."):
            refuse_unreleasable(course, assignment)
            for path in course.source_notebooks(assignment):
                vet(course, path)
            if not self.converter.no_database:
                remove_empty_submissions(course, assignment)
                refuse_new_cells(course, assignment)
            for path in given_files(course, assignment).withheld:
                self._leave_out(course, assignment, path)
        self.converter.preprocessors = [*self.converter.preprocessors, DropLeftovers, ShortenChecks]

    def _leave_out(self, course: Course, assignment: str, path: Path) -> None:
        """nbgrader compares paths as text, so this one is spelt as nbgrader spells it."""
        self.converter.log.warning("Left out %s, which holds solutions or hidden tests.", path)
        source = course.folders.format_path(course.folders.source_directory, ".", assignment)
        spelt = os.path.join(source, path.relative_to(source))
        course.folders.ignore = [*course.folders.ignore, glob.escape(spelt)]


class DropLeftovers(NbGraderPreprocessor):
    """Clearing a solution or a marking scheme leaves its pictures in the cell, and its widgets in the notebook."""

    def preprocess(self, nb: NotebookNode, resources: Any) -> tuple[NotebookNode, Any]:
        nb.metadata.pop("widgets", None)
        for cell in nb.cells:
            for name in list(cell.get("attachments", {})):
                if f"attachment:{name}" not in unquote(cell.source):
                    del cell.attachments[name]
        return nb, resources
