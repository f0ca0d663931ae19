"""What grading found, beyond the scores. It lies beside each autograded notebook, for feedback and the report."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path

from coursegrader.model import stored
from coursegrader.model.digest import Digest, digest_of
from helpers.checks.verdict import Verdict

FORMAT = 2
SUFFIX = ".grading.json"


@dataclass(frozen=True)
class Basis:
    """Digests of all that the autograder's points depend on."""

    work: Digest
    tests: str
    limits: str
    course_files: Digest


@dataclass
class Question:
    """A graded cell as a marker finds it."""

    points: float
    answer_cells: list[str]


@dataclass
class Record:
    filename: str = ""
    verdicts: dict[str, Verdict] = field(default_factory=dict)
    answers: dict[str, str] = field(default_factory=dict)
    """The text of each answer that is not blank. A mark stands for as long as this text stays the same."""
    repairs: list[str] = field(default_factory=list)
    stops: list[str] = field(default_factory=list)
    holds: list[str] = field(default_factory=list)
    """Why the score is not final, each with its remedy, for the instructor."""

    # The store fills in the rest.
    basis: Basis | None = None
    questions: dict[str, Question] = field(default_factory=dict)
    rewritten: list[str] = field(default_factory=list)
    """Graded cells whose mark or comment was given to an earlier answer, or out of other points."""
    untaught: dict[str, Verdict] = field(default_factory=dict)
    """The verdicts that an instructor's hint to a group has replaced."""

    def dump(self) -> bytes:
        verdicts = {name: replace(verdict, detail="", guess="") for name, verdict in self.verdicts.items()}
        return stored.encode(replace(self, verdicts=verdicts), FORMAT)

    @classmethod
    def load(cls, folder: Path, notebook: str) -> Record | None:
        """A damaged record counts as none, so that grading replaces it."""
        try:
            return stored.load(folder / f"{notebook}{SUFFIX}", cls, FORMAT)
        except stored.Damaged:
            return None


def load_records(folder: Path, notebooks: Iterable[str]) -> dict[str, Record]:
    records = {notebook: Record.load(folder, notebook) for notebook in notebooks}
    return {notebook: record for notebook, record in records.items() if record}


def held_result(records: Collection[Record]) -> str:
    """A digest of a result that grading put on hold, or nothing if it put none. Accepting it accepts no other."""
    if not any(record.holds for record in records):
        return ""
    parts = []
    for record in records:
        work = record.basis.work.contents if record.basis else ""
        parts.append((work, {name: verdict.score for name, verdict in record.verdicts.items()}))
    return digest_of(parts)
