"""What grading found, beyond the scores. It lies beside each autograded notebook, for feedback and the report."""

from __future__ import annotations

import json
from dataclasses import dataclass, field
from pathlib import Path

from coursegrader.model.errors import CourseError
from helpers.checks.verdict import Verdict

FORMAT = 1
SUFFIX = ".grading.json"


@dataclass
class Record:
    fingerprint: str
    filename: str = ""
    verdicts: dict[str, Verdict] = field(default_factory=dict)
    answers: dict[str, str] = field(default_factory=dict)
    """The text of each answer that is not blank."""
    repairs: list[str] = field(default_factory=list)
    stops: list[str] = field(default_factory=list)
    rewritten: list[str] = field(default_factory=list)
    """Graded cells whose manual mark was given to an earlier answer."""

    def dump(self) -> bytes:
        verdicts = {name: vars(verdict) | {"detail": ""} for name, verdict in self.verdicts.items()}
        return json.dumps({"format": FORMAT} | vars(self) | {"verdicts": verdicts}).encode()

    @classmethod
    def load(cls, folder: Path, notebook: str) -> Record | None:
        path = folder / f"{notebook}{SUFFIX}"
        if not path.exists():
            return None
        fields = json.loads(path.read_bytes())
        if fields.pop("format") != FORMAT:
            raise CourseError(f"{path} was written by a newer release of this course. Upgrade, to read it.")
        return cls(**fields | {"verdicts": {name: Verdict(**stored) for name, stored in fields["verdicts"].items()}})
