"""A submission's `timestamp.txt`."""

from collections.abc import Iterable
from datetime import datetime, tzinfo
from pathlib import Path

from coursegrader.model import stored
from coursegrader.model.errors import CourseError, Ungradable
from coursegrader.model.time_text import UnknownAbbreviation, read_stamp


def submission_time(stamp: bytes, zones: Iterable[tzinfo] = ()) -> datetime | None:
    text = stamp.decode("utf-8-sig", "replace").strip()
    try:
        return read_stamp(text, zones) if text else None
    except UnknownAbbreviation:
        return None  # The work can be graded. Its score is held if the time could matter.
    except CourseError as error:
        raise Ungradable(
            f"timestamp.txt does not hold a time: {text[:40]!r}. Record one with `course handed-in`."
        ) from error


def stamp_in(folder: Path) -> bytes:
    path = folder / "timestamp.txt"
    try:
        return path.read_bytes() if path.is_file() and not path.is_symlink() else b""
    except OSError as error:
        raise Ungradable(f"timestamp.txt cannot be read: {error.strerror}.") from error


def time_in(folder: Path) -> datetime | None:
    try:
        return submission_time(stamp_in(folder))
    except Ungradable:
        return None


def write_time(submitted: Path, moment: datetime) -> None:
    """Write a `timestamp.txt` as nbgrader's exchange does."""
    stored.write_whole(submitted / "timestamp.txt", f"{moment:%Y-%m-%d %H:%M:%S.%f} UTC".encode())
