"""The folder that one notebook runs in."""

import os
import shutil
import stat
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

from coursegrader.model.files import write_files
from coursegrader.run.limits import Limits

WORK = "assignments/notebook"
"""Two deep, like an assignment in its course, so that ../../data is the course's data."""
HOME = ".home"

_FULL_BYTES = 2**20
_LONGEST_PATH = 700
"""A longer one might not fit once it is moved into the course."""


def is_temporary_disk_full() -> bool:
    return shutil.disk_usage(tempfile.gettempdir()).free < _FULL_BYTES


class Scratch:
    def __init__(self, parent: Path, course: Path, files: dict[str, bytes], limits: Limits) -> None:
        self.holder = tempfile.TemporaryDirectory(dir=parent, ignore_cleanup_errors=True)
        self.root = Path(self.holder.name)
        self.work = self.root / WORK
        self.work.mkdir(parents=True)
        (self.root / HOME).mkdir()
        for name in os.listdir(course):
            if not (self.root / name).exists():
                (self.root / name).symlink_to(course / name)
        write_files(self.work, files)
        self.at_start = self._stamps()
        given_folders = {folder for name in files for folder in Path(name).parents}
        self.most_entries = limits.files + len(files) + len(given_folders) + len(os.listdir(self.root))
        self.most_bytes = limits.files_mb * 10**6 + sum(map(len, files.values()))

    def is_over_limit(self) -> bool:
        size = 0
        try:
            for count, (_, status) in enumerate(_entries(self.root)):
                if stat.S_ISREG(status.st_mode):
                    size += status.st_size
                if count > self.most_entries or size >= self.most_bytes:
                    return True
        except OSError:  # A folder that hides what is in it, or is nested past all reason.
            return True
        return False

    def has_changed(self) -> bool:
        return self.is_over_limit() or self._stamps() != self.at_start

    def _stamps(self) -> dict[str, tuple[int, int]]:
        files = ((path, status) for path, status in _entries(self.work) if stat.S_ISREG(status.st_mode))
        return {path: (status.st_size, status.st_mtime_ns) for path, status in files}

    def files(self) -> dict[str, bytes] | None:
        """The ordinary files beside the notebook, once its processes have ended; None if they cannot be had."""
        if self.work.resolve() != self.root.resolve() / WORK or self.is_over_limit():
            return None
        found = [Path(path) for path, status in _entries(self.work) if stat.S_ISREG(status.st_mode)]
        found = [path for path in found if len(os.fsencode(path)) < _LONGEST_PATH]
        try:
            return {path.relative_to(self.work).as_posix(): path.read_bytes() for path in found}
        except OSError:
            return None

    def remove(self) -> None:
        try:
            self.holder.cleanup()
        except RecursionError:  # Folders within folders, deeper than Python can follow.
            subprocess.run(["rm", "-rf", self.root], check=False, capture_output=True)


def _entries(folder: Path) -> Iterator[tuple[str, os.stat_result]]:
    """All that is in a folder, at any depth. No link is followed, and what vanishes meanwhile is passed over."""
    waiting = [str(folder)]
    while waiting:
        try:
            with os.scandir(waiting.pop()) as listing:
                for entry in listing:
                    status = entry.stat(follow_symlinks=False)
                    if stat.S_ISDIR(status.st_mode):
                        waiting.append(entry.path)
                    yield entry.path, status
        except (FileNotFoundError, NotADirectoryError):
            continue
