"""Formgrader's handlers, with our reading of the scores and a script that explains them."""

import html
import json
from pathlib import Path
from typing import Any

from jupyter_server.utils import url_path_join
from nbgrader.api import MissingEntry
from nbgrader.server_extensions.formgrader import apihandlers, handlers
from nbgrader.server_extensions.formgrader.base import BaseApiHandler, BaseHandler
from tornado import web

from coursegrader.gradebook.formgrader.api import StandingsAPI
from coursegrader.gradebook.formgrader.notes import version_of
from coursegrader.model.record import Record

_SCRIPT = "formgrader/standings/standings.js"


class _WithStandings(BaseHandler):
    async def prepare(self) -> None:
        await super().prepare()
        if "nbgrader_formgrader" not in self.settings:
            raise web.HTTPError(404)

    @property
    def is_our_course(self) -> bool:
        """The same server can show a course that plain nbgrader grades."""
        exporter = self.settings["nbgrader_formgrader"].config.Autograde.get("exporter_class", "")
        return "coursegrader" in str(exporter)

    @property
    def api(self) -> Any:
        if not self.is_our_course:
            return super().api
        self.coursedir.parent.load_config_file()
        api = StandingsAPI(self.coursedir, self.authenticator, parent=self.coursedir.parent)
        api.log_level = self.log.level
        return api


class _Page(_WithStandings):
    def write(self, chunk: Any) -> None:
        super().write(chunk)
        if self.get_status() == 200 and self.is_our_course:
            super().write(f'<script src="{html.escape(self.base_url)}/{_SCRIPT}"></script>')


class _StandingHandler(_WithStandings, BaseApiHandler):
    @web.authenticated
    def get(self, submission_id: str) -> None:
        try:
            copy = self.gradebook.find_submission_notebook_by_id(submission_id)
        except MissingEntry as error:
            raise web.HTTPError(404) from error
        self.write(self.api.get_marking_notes(copy.assignment.name, copy.name, copy.student.id))


class _StudentsHandler(_WithStandings, apihandlers.StudentCollectionHandler):
    @web.authenticated
    def get(self) -> None:
        if self.is_our_course:
            self.write(json.dumps(self.api.get_student_totals()))
        else:
            super().get()


class _GradeHandler(_WithStandings, apihandlers.GradeHandler):
    @web.authenticated
    def put(self, grade_id: str) -> None:
        """A mark is taken to be for the answer as last graded, so a page that shows an older one may not give it."""
        shown = self.request.headers.get("X-Answers-Shown")
        if shown and shown != self._version(grade_id):
            raise web.HTTPError(409, "This submission was graded again after the page was opened.")
        super().put(grade_id)

    def _version(self, grade_id: str) -> str:
        try:
            grade = self.gradebook.find_grade_by_id(grade_id)
        except MissingEntry as error:
            raise web.HTTPError(404) from error
        folders = self.coursedir
        folder = folders.format_path(folders.autograded_directory, grade.student.id, grade.assignment.name)
        return version_of(Record.load(Path(folder), grade.notebook.name))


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
        (r"/formgrader/api/grade/([^/]+)", _GradeHandler),
    ]
    for pattern, handler in apihandlers.default_handlers:
        found.append((pattern, type(handler.__name__, (_WithStandings, handler), {})))
    for pattern, handler, *_ in handlers.default_handlers:
        if handler in _PAGES:
            found.append((pattern, type(handler.__name__, (_Page, handler), {})))
    return [(url_path_join(base_url, pattern.lstrip("/")), *rest) for pattern, *rest in found]
