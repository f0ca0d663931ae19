"""What importing, exporting and the roster need of a learning management system."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

from coursegrader.gradebook.roster import Identity
from coursegrader.lms.attachments import Feedback
from coursegrader.lms.sheets import Sheet
from coursegrader.lms.titles import Titles
from coursegrader.model.origins import LmsName, Origin


@dataclass
class Entry:
    """What the name of a file in a download says."""

    origin: Origin
    author: Identity | None
    """None under anonymous marking."""
    path: str
    """Where it goes in the submission."""
    order: int = 0
    """Of two entries with one path, the later counts."""


@dataclass
class Person:
    """A student's row in a sheet."""

    number: str
    identity: Identity
    row: list[str]
    label: str
    submitted: str = ""
    due: str = ""
    is_placeholder: bool = False
    """The account with which staff see the course as a student does."""


@dataclass
class Column:
    """Where an assignment's grades go."""

    index: int
    maximum: str


class Lms(ABC):
    name: LmsName
    has_times: bool
    allows_extra_points: bool
    has_sheet_for_each_assignment: bool
    feedback_advice: str

    @abstractmethod
    def read_entries(self, paths: list[str], known_ids: set[str]) -> dict[str, Entry]:
        """Those paths of a download that are named in this system's way."""

    @abstractmethod
    def file_id(self, origin: Origin) -> str:
        """The system's id of the uploaded file, if it has one. It stays the same when the author's number changes."""

    @abstractmethod
    def find_header(self, rows: list[list[str]]) -> int | None:
        """The row of headings, if the sheet is this system's."""

    @abstractmethod
    def people(self, sheet: Sheet) -> list[Person]: ...

    @abstractmethod
    def authors(self, origins: list[Origin], sheet: Sheet) -> list[list[Person]]:
        """For each origin, the rows that its grade belongs in."""

    @abstractmethod
    def columns(self, sheet: Sheet, titles: Titles, origins: list[Origin]) -> list[Column]:
        """The columns that may be this assignment's."""

    @abstractmethod
    def ask_for_column(self, sheet: Sheet, assignment: str) -> str:
        """What to tell the instructor when there is not exactly one."""

    @abstractmethod
    def feedback_files(self, origin: Origin, feedback: Feedback) -> dict[str, bytes]:
        """Entries of the zip that takes one student's feedback back. Raises CourseError if none can."""
