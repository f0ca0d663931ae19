"""The Jupyter Server extension that serves the page at /marking, behind Jupyter's own login."""

import asyncio
import inspect
import json
import os
import re
from pathlib import Path
from typing import TYPE_CHECKING, Any

import msgspec
from jupyter_server.auth import authorized
from jupyter_server.base.handlers import APIHandler, JupyterHandler
from jupyter_server.utils import url_escape, url_path_join
from tornado import web

from coursegrader.model.errors import CourseError
from coursegrader.model.faults import sentence_for

if TYPE_CHECKING:
    from coursegrader.marking.desk import Desk
    from coursegrader.model.course import Course


class Office:
    """The course that this server is in. The grader is imported on first use, so that Jupyter starts no slower."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.desks: dict[str, Desk] = {}

    def course(self) -> "Course":
        from coursegrader.gradebook.opening import open_course

        course = open_course(self.root)
        if not course.assignments():  # A student's handout, for one.
            raise web.HTTPError(404, "This server's folder is not a class folder.")
        return course

    def open_desk(self, assignment: str) -> "Desk":
        from coursegrader.marking.desk import Desk

        self.desks[assignment] = Desk(self.course(), assignment)
        return self.desks[assignment]

    def menu(self, base: str, problem: str = "") -> str:
        from coursegrader.marking.building import build_menu

        course = self.course()
        return build_menu(base, [name for name in course.assignments() if course.students("autograded", name)], problem)

    def page(self, base: str, assignment: str, marker: str, xsrf: str) -> str:
        from coursegrader.marking.building import Start, build_page

        desk = self.open_desk(assignment)
        api = url_path_join(base, url_escape(assignment), "/")
        return build_page(Start(assignment, desk.book.id, desk.headings(), marker, api=api, xsrf=xsrf))

    def answer(self, assignment: str, request: str, body: dict[str, Any]) -> Any:
        """Call one of a desk's methods, with arguments that are checked against its annotations."""
        desk = self.desks.get(assignment) or self.open_desk(assignment)
        method = getattr(desk, request, None)
        if not inspect.ismethod(method):
            raise web.HTTPError(404)
        parameters = inspect.signature(method).parameters.values()
        arguments = [msgspec.convert(body.get(wanted.name), wanted.annotation) for wanted in parameters]
        return msgspec.to_builtins(method(*arguments))


class _InOffice(JupyterHandler):
    auth_resource = "contents"

    def initialize(self, office: Office) -> None:
        self.office = office


class PageHandler(_InOffice):
    @web.authenticated
    @authorized
    async def get(self, assignment: str | None) -> None:
        base = url_path_join(self.base_url, "marking")
        # Jupyter makes up a name for whoever logs in by token or password. A hub knows the real one.
        marker = self.current_user.username if "JUPYTERHUB_SERVICE_PREFIX" in os.environ else ""
        try:
            if assignment:
                page = await asyncio.to_thread(self.office.page, base, assignment, marker, self.xsrf_token.decode())
            else:
                page = await asyncio.to_thread(self.office.menu, base)
        except CourseError as error:
            self.set_status(404)
            page = await asyncio.to_thread(self.office.menu, base, str(error))
        self.set_header("Cache-Control", "no-store")
        self.finish(page)


class RequestHandler(_InOffice, APIHandler):
    @web.authenticated
    @authorized
    async def post(self, assignment: str, request: str) -> None:
        body = self.get_json_body()
        if not isinstance(body, dict):
            raise web.HTTPError(400, "The request must be a JSON object.")
        try:
            reply = {"reply": await asyncio.to_thread(self.office.answer, assignment, request, body)}
        except (CourseError, msgspec.ValidationError) as error:
            reply = {"problem": str(error)}
        except OSError as error:
            reply = {"problem": sentence_for(error)}
        self.finish(json.dumps(reply))


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: Any) -> None:
    base = re.escape(url_path_join(server.base_url, "marking"))
    options = {"office": Office(Path(server.root_dir))}
    handlers = [
        (rf"{base}(?:/([^/]+))?/?", PageHandler, options),
        (rf"{base}/([^/]+)/([a-z][a-z_]*)", RequestHandler, options),
    ]
    server.web_app.add_handlers(".*$", handlers)
