"""The folders in an exchange's inbox. A student chose each one's name and contents, so neither is taken on trust.

What a student cannot choose is who owns a file, and when the system last saw it change.
"""

import os
import re
import stat
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta, tzinfo
from pathlib import Path

from coursegrader.model.errors import CourseError
from coursegrader.model.time_text import read_stamp

MOST_ENTRIES = 50_000
MOST_DEPTH = 50
GRACE = timedelta(minutes=1)
"""How far the time in a name may be from the system's. Copying takes a while, and a file server has its own clock."""


@dataclass
class Inbound:
    path: Path
    student: str
    """Who the name says handed it in."""
    claimed: datetime
    owner: int
    changed: datetime

    @property
    def is_staffs(self) -> bool:
        """Whoever collects may hand in for anyone, and may have copied the exchange from elsewhere."""
        return self.owner == os.geteuid()

    @property
    def owner_name(self) -> str:
        import pwd

        try:
            return pwd.getpwuid(self.owner).pw_name
        except KeyError:
            return f"user {self.owner}"

    @property
    def order(self) -> datetime:
        """A student's own order of their submissions, which survives a change of permissions on them all."""
        if self.is_staffs:
            return self.claimed
        return min(self.claimed, self.changed + GRACE)


@dataclass
class Contents:
    time: datetime
    files: dict[str, bytes] = field(default_factory=dict)
    left_out: list[str] = field(default_factory=list)


def read_name(path: Path, assignment: str, zones: list[tzinfo]) -> Inbound | None:
    """A name is STUDENT+ASSIGNMENT+TIME, as a rule with a random ending. Returns None for any other assignment's."""
    name = re.fullmatch(rf"(?P<student>[^.].*?)\+{re.escape(assignment)}\+(?P<time>.*?)(\+[\w-]{{12}})?", path.name)
    if name is None:
        return None
    status = path.lstat()
    if not stat.S_ISDIR(status.st_mode):
        raise CourseError("it is not a folder")
    claimed = changed = _changed(status)
    with suppress(CourseError):
        claimed = read_stamp(name["time"], zones)
    return Inbound(path, name["student"], claimed, status.st_uid, changed)


def read_contents(folder: Inbound, most_bytes: int) -> Contents:
    """The owner's own ordinary files. Their time is the claimed one only if the system bears it out."""
    contents = Contents(folder.claimed)
    changed = folder.changed
    room = most_bytes
    for path in _entries(folder.path):
        # nbgrader stops releasing feedback at a name that is not UTF-8.
        name = os.fsencode(path.relative_to(folder.path)).decode("utf-8", "replace")
        if name.count("/") > MOST_DEPTH:
            raise CourseError(f"its folders go over {MOST_DEPTH} deep")
        status = path.lstat()
        if status.st_uid != folder.owner or not (stat.S_ISREG(status.st_mode) or stat.S_ISDIR(status.st_mode)):
            contents.left_out.append(name)
            continue
        if stat.S_ISREG(status.st_mode):
            room -= status.st_size
            if room < 0:
                raise CourseError(f"it holds over {most_bytes / 1e6:g} MB (CourseDirectory.max_dir_size)")
            contents.files[name] = _read_unchanged(path, status)
        changed = max(changed, _changed(status))
    if "timestamp.txt" not in contents.files:
        raise CourseError("it has no timestamp.txt, so submitting it did not finish")
    if not folder.is_staffs and abs(changed - folder.claimed) > GRACE:
        contents.time = changed
    return contents


def _entries(top: Path) -> Iterator[Path]:
    count = 0
    waiting = [top]
    while waiting:
        with os.scandir(waiting.pop()) as entries:
            for entry in entries:
                count += 1
                if count > MOST_ENTRIES:
                    raise CourseError(f"it holds over {MOST_ENTRIES} files")
                if entry.is_dir(follow_symlinks=False):
                    waiting.append(Path(entry.path))
                yield Path(entry.path)


def _read_unchanged(path: Path, before: os.stat_result) -> bytes:
    """The student can swap or rewrite a file after it was looked at."""
    with open(os.open(path, os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK), "rb") as file:
        content = file.read(before.st_size)
        after = os.fstat(file.fileno())
    if not os.path.samestat(before, after) or before.st_ctime_ns != after.st_ctime_ns:
        raise CourseError("it changed while it was read")
    return content


def _changed(status: os.stat_result) -> datetime:
    return datetime.fromtimestamp(status.st_ctime, UTC).replace(tzinfo=None)
