"""Saving in Formgrader: no page replaces unawares a mark that it has not shown, and each one replaced is kept.

Formgrader sends back every field that it was given, so each grade and comment carries what its page has shown.
"""

import json
from typing import Any, ClassVar
from uuid import uuid4

from nbgrader.api import MissingEntry
from nbgrader.server_extensions.formgrader import apihandlers
from nbgrader.server_extensions.formgrader.base import BaseApiHandler
from tornado import web

from coursegrader.gradebook.formgrader.base import WithStandings
from coursegrader.gradebook.formgrader.notes import version_of
from coursegrader.gradebook.marks import MarkBook
from coursegrader.gradebook.undoing import Trail
from coursegrader.model.history import FORMGRADER, Act
from coursegrader.model.record import Record

_FIELDS = ("manual_score", "extra_credit", "manual_comment")
_last_saved: dict[str, dict[str, Any]] = {}
"""By row. A page may save again before it has the reply, and must not take its own mark for someone else's."""


def _shown(row: dict[str, Any], page: str) -> dict[str, Any]:
    return {"page": page, "values": [row.get(name) for name in _FIELDS]}


class _Showing(WithStandings, BaseApiHandler):
    page = ""

    async def prepare(self) -> None:
        await super().prepare()
        if self.current_user and self.is_our_course:
            self.gradebook.db.expire_all()  # Formgrader's one session remembers rows that others have changed since.

    def write(self, chunk: Any) -> None:
        if self.get_status() == 200 and self.is_our_course:
            rows = json.loads(chunk)
            self.page = self.page or uuid4().hex
            for row in rows if isinstance(rows, list) else [rows]:
                row["shown"] = _shown(row, self.page)
            chunk = json.dumps(rows)
        super().write(chunk)


class _Saving(_Showing):
    finder: ClassVar[str]

    @web.authenticated
    def put(self, identifier: str) -> None:
        if not self.is_our_course:
            super().put(identifier)
            return
        try:
            row = getattr(self.gradebook, self.finder)(identifier)
        except MissingEntry as error:
            raise web.HTTPError(404) from error
        student, assignment, key = row.student.id, row.assignment.name, (row.notebook.name, row.name)
        book = MarkBook(self.course, assignment)
        self._require_present_answers(Record.load(self.course.folder("autograded", assignment, student), key[0]))
        if self._would_replace_unseen(row.to_dict()):
            self.set_status(412)
            self.write({"present": str(book.given(student, key))})
            return
        Trail(self.course, assignment, book).keep(Act(FORMGRADER), student, key)
        super().put(identifier)
        _last_saved[identifier] = _shown(row.to_dict(), self.page)

    def _require_present_answers(self, record: Record | None) -> None:
        """A mark is taken to be for the answer as last graded, so a page that shows an older one may not give it."""
        shown = self.request.headers.get("X-Answers-Shown")
        if shown and shown != version_of(record):
            raise web.HTTPError(409, "This submission was graded again after the page was opened.")

    def _would_replace_unseen(self, row: dict[str, Any]) -> bool:
        shown = (self.get_json_body() or {}).get("shown")
        if not isinstance(shown, dict):  # The marker has chosen to replace it, or a script is asking.
            return False
        self.page = str(shown.get("page"))
        return _shown(row, self.page) not in (shown, _last_saved.get(row["id"]))


class _Grades(_Showing, apihandlers.GradeCollectionHandler):
    pass


class _Comments(_Showing, apihandlers.CommentCollectionHandler):
    pass


class _Grade(_Saving, apihandlers.GradeHandler):
    finder = "find_grade_by_id"


class _Comment(_Saving, apihandlers.CommentHandler):
    finder = "find_comment_by_id"


ROUTES = [
    (r"/formgrader/api/grades", _Grades),
    (r"/formgrader/api/comments", _Comments),
    (r"/formgrader/api/grade/([^/]+)", _Grade),
    (r"/formgrader/api/comment/([^/]+)", _Comment),
]
