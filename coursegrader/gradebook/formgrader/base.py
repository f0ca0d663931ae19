"""What our subclasses of Formgrader's handlers share."""

from typing import Any

from nbgrader.server_extensions.formgrader.base import BaseHandler
from tornado import web

from coursegrader.gradebook.formgrader.api import StandingsAPI
from coursegrader.model.course import Course


class WithStandings(BaseHandler):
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
    def course(self) -> Course:
        return Course(self.coursedir, self.settings["nbgrader_formgrader"].config)

    @property
    def api(self) -> Any:
        if not self.is_our_course:
            return super().api
        self.coursedir.parent.load_config_file()
        api = StandingsAPI(self.coursedir, self.authenticator, parent=self.coursedir.parent)
        api.log_level = self.log.level
        return api
