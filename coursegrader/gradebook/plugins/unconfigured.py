"""The classes that are installed as nbgrader's defaults for `autograde`, `generate_feedback` and `export`.

nbgrader goes on without a settings file that raises an error, and finds none from a subfolder. In a class folder that
would run students' code unconfined, put hidden tests into feedback, and export scores that are not final.
Anywhere else these are nbgrader's usual classes.
"""

from pathlib import Path
from typing import Any

from nbconvert.exporters import HTMLExporter, NotebookExporter
from nbgrader.converters import NbGraderException
from nbgrader.plugins import CsvExportPlugin

from helpers.lab import course_root


def _problem() -> str:
    root = course_root()
    if root is None or b"\nconfigure(c, " not in (root / "nbgrader_config.py").read_bytes():
        return ""
    if root != Path.cwd():
        return f"Nothing was done: nbgrader finds the course's settings only when it is run in {root}."
    return "nbgrader_config.py did not load, so nothing was done. Mend it or, after an upgrade, run `course update`."


def _refuse_in_class_folder(converter: Any) -> None:
    if problem := _problem():
        converter.log.error("%s", problem)
        raise NbGraderException(problem)


class UnlessSettingsFailed(NotebookExporter):
    def __init__(self, parent: Any, **kwargs: Any) -> None:
        _refuse_in_class_folder(parent)
        super().__init__(parent=parent, **kwargs)


class FeedbackUnlessSettingsFailed(HTMLExporter):
    def __init__(self, parent: Any, **kwargs: Any) -> None:
        _refuse_in_class_folder(parent)
        super().__init__(parent=parent, **kwargs)


class ExportUnlessSettingsFailed(CsvExportPlugin):
    def __init__(self, parent: Any, **kwargs: Any) -> None:
        if problem := _problem():
            parent.fail(problem)
        super().__init__(parent=parent, **kwargs)
