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
        structure, directory = self.folders.directory_structure, getattr(self.folders, f"{step}_directory")
        pattern = structure.format(nbgrader_step=directory, student_id=student, assignment_id=assignment)
        names = re.compile(self.folders.format_path(directory, "(?P<student>.*)", "(?P<assignment>.*)", escape=True))
        paths = (str(self.root) + "/" + found for found in glob.glob(pattern, root_dir=self.root))
        matches = (names.fullmatch(path) for path in paths if Path(path).is_dir())
        return sorted((match["assignment"], match["student"]) for match in matches if match)

    def students(self, step: str, assignment: str, pattern: str = "*") -> list[str]:
        excluded = self.folders.student_id_exclude.split(",")
        return [student for _, student in self.find(step, glob.escape(assignment), pattern) if student not in excluded]

    def assignments(self) -> list[str]:
        return [name for name, _ in self.find("source", student=".") if self.source_notebooks(name)]

    def source_notebooks(self, assignment: str) -> list[Path]:
        return sorted(self.folder("source", assignment).glob("*.ipynb"))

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
