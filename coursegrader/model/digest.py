"""Telling whether a set of files has changed, without reading them all each time."""

import fnmatch
import hashlib
import os
import re
import stat
import time
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

LITTER = (".ipynb_checkpoints", "__pycache__", "*.pyc", ".DS_Store", "Thumbs.db", "__MACOSX", "._*")
"""Files that come and go by themselves."""

# The coarsest clock of a file system in use. A second write within one tick of it leaves no trace in a file's status.
_TICK_NS = 2_000_000_000


def digest_of(value: object) -> str:
    return hashlib.sha256(ascii(value).encode()).hexdigest()


@dataclass(frozen=True)
class Digest:
    contents: str
    status: str
    """Of sizes and times. While it is the same, the contents need not be read."""


class Files:
    """The files at and below some paths, by name. A link that is not followed counts by its name alone."""

    def __init__(self, paths: dict[str, Path], ignore: Iterable[str], follow_links: bool) -> None:
        ignored = _any_of((*ignore, *LITTER))
        self.found: dict[str, tuple[str, os.stat_result]] = {}
        entered = set()
        waiting = [(name, str(path)) for name, path in paths.items() if not ignored.match(path.name) or not name]
        while waiting:
            name, path = waiting.pop()
            try:
                status = os.stat(path, follow_symlinks=follow_links)
                if not stat.S_ISDIR(status.st_mode):
                    self.found[name] = (path, status)
                elif (place := os.path.realpath(path) if follow_links else path) not in entered:
                    entered.add(place)
                    kept = [entry for entry in sorted(os.listdir(path)) if not ignored.match(entry)]
                    waiting += [(f"{name}/{entry}", os.path.join(path, entry)) for entry in kept]
            except OSError:
                continue  # What cannot be reached cannot be graded either, and grading says why.

    @property
    def size(self) -> int:
        return sum(status.st_size for _, status in self.found.values())

    def match(self, digest: Digest) -> bool:
        return digest.status == self.status or digest.contents == self._contents

    @cached_property
    def digest(self) -> Digest:
        changed = [max(status.st_mtime_ns, status.st_ctime_ns) for _, status in self.found.values()]
        has_settled = max(changed, default=0) < time.time_ns() - _TICK_NS
        return Digest(self._contents, self.status if has_settled else "")

    @cached_property
    def status(self) -> str:
        lines = []
        for name, (_, status) in sorted(self.found.items()):
            lines.append((name, status.st_size, status.st_mtime_ns, status.st_ctime_ns, status.st_ino))
        return digest_of(lines)

    @cached_property
    def _contents(self) -> str:
        return digest_of([(name, _read(*file)) for name, file in sorted(self.found.items())])


@cache
def _any_of(patterns: tuple[str, ...]) -> re.Pattern[str]:
    return re.compile("|".join(map(fnmatch.translate, patterns)))


def _read(path: str, status: os.stat_result) -> str:
    if not stat.S_ISREG(status.st_mode):
        return "special"
    try:
        with open(path, "rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError:
        return "unreadable"
