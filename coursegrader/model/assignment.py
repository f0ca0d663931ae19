"""What goes into grading a submission, and what comes out."""

from dataclasses import dataclass, field
from pathlib import Path

from coursegrader.model.errors import Ungradable
from coursegrader.model.files import read_folder
from coursegrader.model.freshness import STALE_MARK
from coursegrader.model.master import Master
from coursegrader.model.record import SUFFIX, Record
from coursegrader.model.settings import Grading


@dataclass
class Assignment:
    """All that grading needs to know of an assignment."""

    name: str
    masters: list[Master]
    notebook_names: list[str]
    given_files: dict[str, bytes]
    ignore: list[str]
    limits: Grading
    released_notebooks: dict[str, bytes] = field(default_factory=dict)
    harmless_stderr: str = ""
    """A pattern for what a test may write to stderr and still pass."""

    def read(self, folder: Path) -> tuple[dict[str, bytes], list[str]]:
        try:
            return read_folder(folder, [*self.ignore, STALE_MARK, f"*{SUFFIX}"], self.limits)
        except OSError as error:
            raise Ungradable(f"{Path(error.filename or folder).name} cannot be read: {error.strerror}.") from error


@dataclass
class Graded:
    records: dict[str, Record]
    files: dict[str, bytes]
    """The contents of the autograded folder, but for the records."""
