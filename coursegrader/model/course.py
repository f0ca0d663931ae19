"""A course folder: its nbgrader settings, its paths and its gradebook."""

from __future__ import annotations

import glob
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from filelock import FileLock, Timeout
from traitlets.config import Config

from coursegrader.model import settings
from coursegrader.model.errors import CourseError

if TYPE_CHECKING:
    from nbgrader.coursedir import CourseDirectory

_NOT_NAMES = {".ipynb_checkpoints", ".git", "__pycache__", "__MACOSX"}


def _in_counting_order(name: str) -> str:
    """So that 10 comes after 9."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(9), name)


@dataclass
class Course:
    folders: CourseDirectory
    config: Config

    @property
    def root(self) -> Path:
        return Path(self.folders.root)

    @cached_property
    def settings(self) -> settings.Course:
        return settings.Course(config=self.config)

    @property
    def shared(self) -> list[Path]:
        """The course's own code and data, which staff, students and the grader all use."""
        paths = [self.root / name for name in (*self.settings.code, *self.settings.data)]
        return [path for path in paths if path.exists()]

    @cached_property
    def state(self) -> Path:
        """A folder for locks and half-written results. Nothing in it is needed between runs."""
        (self.root / ".course").mkdir(exist_ok=True)
        return self.root / ".course"

    def folder(self, step: str, assignment: str, student: str = ".") -> Path:
        """The folder of an nbgrader step: source, release, submitted, autograded or feedback."""
        return Path(self.folders.format_path(getattr(self.folders, f"{step}_directory"), student, assignment))

    def find(self, step: str, assignment: str = "*", student: str = "*") -> list[tuple[str, str]]:
        """The (assignment, student) of each folder in a step that matches these glob patterns."""
        # No path holds a NUL, so these two survive escaping and can then be replaced.
        template = str(self.folder(step, assignment="\0a", student="\0s"))
        pattern = glob.escape(template).replace("\0s", student).replace("\0a", assignment)
        groups = re.escape(template).replace("\0s", "(?P<student>.*)").replace("\0a", "(?P<assignment>.*)")
        names = re.compile(groups)
        found = []
        for path in glob.glob(pattern, include_hidden=True):
            match = names.fullmatch(path)
            if match and Path(path).is_dir() and not {match["assignment"], match["student"]} & _NOT_NAMES:
                found.append((match["assignment"], match["student"]))
        return sorted(found)

    def students(self, step: str, assignment: str, pattern: str = "*") -> list[str]:
        excluded = self.folders.student_id_exclude.split(",")
        return [student for _, student in self.find(step, glob.escape(assignment), pattern) if student not in excluded]

    def assignments(self) -> list[str]:
        names = [name for name, _ in self.find("source", student=".") if not name.startswith(".")]
        return sorted((name for name in names if self.source_notebooks(name)), key=_in_counting_order)

    def source_notebooks(self, assignment: str) -> list[Path]:
        return sorted(self.folder("source", assignment).glob("[!.]*.ipynb"))

    def require(self, assignment: str) -> None:
        if assignment not in (known := self.assignments()):
            raise CourseError(f"There is no assignment {assignment!r}. This course has: {', '.join(known)}.")

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Be the only run that changes this course. The system frees the lock if the process dies."""
        lock = FileLock(self.state / "lock", is_singleton=True)
        try:
            lock.acquire(blocking=False)
        except Timeout:
            print("Waiting for another run in this course to finish.", file=sys.stderr)
            lock.acquire()
        try:
            yield
        finally:
            lock.release()
