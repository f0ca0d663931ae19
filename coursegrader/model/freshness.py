"""Whether a student's autograded folder is there, and still stands for what they handed in."""

import hashlib
from datetime import datetime
from pathlib import Path

from nbgrader.utils import parse_utc

from coursegrader.model.errors import Ungradable
from coursegrader.model.record import SUFFIX

STALE_MARK = ".regrade"
"""A file in an autograded folder whose results are due to be replaced."""


def is_graded(notebooks: list[str], submitted: Path, autograded: Path) -> bool:
    """nbgrader's rule: there is a result, and the submission's timestamp is no later than the one graded."""
    if not all(any((autograded / f"{name}{end}").exists() for end in (SUFFIX, ".ipynb")) for name in notebooks):
        return False
    new, old = time_in(submitted), time_in(autograded)
    return not (autograded / STALE_MARK).exists() and not (new and old and new > old)


def fingerprint(master_fingerprint: str, files: dict[str, bytes]) -> str:
    """A digest of all that a score depends on: the tests, and the files that the notebook runs among."""
    digests = sorted((name, hashlib.sha256(content).hexdigest()) for name, content in files.items())
    return hashlib.sha256(repr((master_fingerprint, digests)).encode()).hexdigest()


def failure_note(autograded: Path) -> Path:
    """The file that says why a submission could not be graded. It stands in for the autograded folder."""
    return autograded.with_name(f"{autograded.name}.failed.txt")


def mark_stale(autograded: Path) -> None:
    failure_note(autograded).unlink(missing_ok=True)
    if autograded.is_dir():
        (autograded / STALE_MARK).touch()


def submission_time(stamp: bytes) -> datetime | None:
    text = stamp.decode("utf-8-sig", "replace").strip()
    try:
        return parse_utc(text) if text else None
    except (ValueError, OverflowError) as error:
        raise Ungradable(f"timestamp.txt does not hold a time: {text[:40]!r}.") from error


def time_in(folder: Path) -> datetime | None:
    path = folder / "timestamp.txt"
    try:
        return submission_time(path.read_bytes()) if path.is_file() and not path.is_symlink() else None
    except Ungradable:
        return None


def set_time(submitted: Path, autograded: Path, moment: datetime) -> None:
    """Write a `timestamp.txt` as nbgrader's exchange does."""
    mark_stale(autograded)
    (submitted / "timestamp.txt").unlink(missing_ok=True)
    (submitted / "timestamp.txt").write_text(f"{moment:%Y-%m-%d %H:%M:%S.%f} UTC")
