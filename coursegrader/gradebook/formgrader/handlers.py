"""Formgrader's handlers, with our reading of the scores and a script that explains them."""

import html
import json
from pathlib import Path
from typing import Any

from jupyter_server.utils import url_path_join
from nbgrader.api import MissingEntry
from nbgrader.server_extensions.formgrader import apihandlers, handlers
from nbgrader.server_extensions.formgrader.base import BaseApiHandler
from tornado import web

from coursegrader.gradebook.formgrader import saving
from coursegrader.gradebook.formgrader.base import WithStandings
from coursegrader.gradebook.formgrader.lists import with_failed_tests

_SCRIPT = "formgrader/standings/standings.js"


class _Page(WithStandings):
    def write(self, chunk: Any) -> None:
        super().write(chunk)
        if self.get_status() == 200 and self.is_our_course:
            super().write(f'<script src="{html.escape(self.base_url)}/{_SCRIPT}"></script>')


class _StandingHandler(WithStandings, BaseApiHandler):
    @web.authenticated
    def get(self, submission_id: str) -> None:
        try:
            copy = self.gradebook.find_submission_notebook_by_id(submission_id)
        except MissingEntry as error:
            raise web.HTTPError(404) from error
        self.write(self.api.get_marking_notes(copy.assignment.name, copy.name, copy.student.id))


class _StudentsHandler(WithStandings, apihandlers.StudentCollectionHandler):
    @web.authenticated
    def get(self) -> None:
        if self.is_our_course:
            self.write(json.dumps(self.api.get_student_totals()))
        else:
            super().get()


class _NavigationHandler(WithStandings, handlers.SubmissionNavigationHandler):
    def _get_incorrect_submission_ids(self, assignment_id: str, notebook_id: str, submission: Any) -> list[str]:
        failing = with_failed_tests(self.gradebook, submission.notebook)
        shown = set(self._get_submission_ids(assignment_id, notebook_id))
        return sorted((failing & shown) | {submission.id})


_PAGES = (
    handlers.ManageSubmissionsHandler,
    handlers.GradebookNotebookSubmissionsHandler,
    handlers.SubmissionHandler,
    handlers.ManageStudentsHandler,
    handlers.ManageStudentsAssignmentsHandler,
    handlers.ManageStudentNotebookSubmissionsHandler,
)


def routes(base_url: str) -> list[tuple[Any, ...]]:
    found: list[tuple[Any, ...]] = [
        (r"/formgrader/standings/(standings\.js)", web.StaticFileHandler, {"path": Path(__file__).parent}),
        (r"/formgrader/api/standing/([^/]+)", _StandingHandler),
        (r"/formgrader/api/students", _StudentsHandler),
        *saving.ROUTES,
    ]
    for pattern, handler in apihandlers.default_handlers:
        found.append((pattern, type(handler.__name__, (WithStandings, handler), {})))
    for pattern, handler, *_ in handlers.default_handlers:
        if handler in _PAGES:
            found.append((pattern, type(handler.__name__, (_Page, handler), {})))
        elif handler is handlers.SubmissionNavigationHandler:
            found.append((pattern, _NavigationHandler))
    return [(url_path_join(base_url, pattern.lstrip("/")), *rest) for pattern, *rest in found]
