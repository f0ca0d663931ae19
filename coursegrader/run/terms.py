"""What the grader and the processes that run notebooks tell each other. The terms hold no solution or test."""

from __future__ import annotations

import pickle
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from coursegrader.run.limits import Limits

_FILE = "terms.pickle"


class OnError(StrEnum):
    """What becomes of the rest of a cell when one of its statements fails or is stopped."""

    GO_ON = "go on"
    GO_ON_IF_OUTSIDE = "go on if outside"
    """Only if the cause lies outside the notebook, as a missing file or package does."""
    FAIL_TEST = "fail test"


class Kind(StrEnum):
    """What a notebook can lack."""

    PACKAGE = "package"
    VERSION = "version"
    BROKEN_IMPORT = "broken import"
    DENIED = "denied"
    NETWORK = "network"
    RESOURCES = "resources"
    KILLED = "killed"
    OWN = "own"
    """The student's to mend: a file that they left out, a wrong magic, a statement that was stopped."""


@dataclass(frozen=True)
class Lack:
    kind: Kind
    subject: str = ""


@dataclass(frozen=True)
class Terms:
    limits: Limits
    readable: list[str]
    course: str
    """A folder of links to the course's own code and data, laid out as in the course."""
    import_path: list[str]
    preload: str
    imports: dict[str, list[str]]
    """The modules that the assignment imports, and the names that it takes from each."""

    def save(self, folder: Path) -> None:
        (folder / _FILE).write_bytes(pickle.dumps(self))

    @classmethod
    def load(cls, folder: Path) -> Terms:
        terms: Terms = pickle.loads((folder / _FILE).read_bytes())
        return terms
