"""The exporter that is installed as nbgrader's default for `autograde`.

When a settings file raises an error, nbgrader logs it and goes on without those settings. In a class folder that
would run students' code unconfined. Anywhere else this exporter is nbgrader's usual one.
"""

from pathlib import Path
from typing import Any

from nbconvert.exporters import NotebookExporter
from nbgrader.converters import NbGraderException

_MESSAGE = "nbgrader_config.py did not load, so nothing was graded. Mend it or, after an upgrade, run `course update`."


class UnlessSettingsFailed(NotebookExporter):
    def __init__(self, parent: Any, **kwargs: Any) -> None:
        super().__init__(parent=parent, **kwargs)
        settings = Path("nbgrader_config.py")
        if settings.is_file() and b"\nconfigure(c, " in settings.read_bytes():
            parent.log.error(_MESSAGE)
            raise NbGraderException(_MESSAGE)
