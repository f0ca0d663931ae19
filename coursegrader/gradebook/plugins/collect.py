"""`nbgrader collect`."""

import fnmatch
import re
import secrets
import shutil
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path

from nbgrader.exchange.default import ExchangeCollect

from coursegrader.gradebook.inbound import Contents, Inbound, read_contents, read_name
from coursegrader.gradebook.lateness import stamp_zones
from coursegrader.gradebook.standings import read_standings
from coursegrader.model.course import Course
from coursegrader.model.errors import CourseError
from coursegrader.model.files import write_files
from coursegrader.model.stamps import time_in, write_time

_SECRET = "submission_secret.txt"


class CheckedCollect(ExchangeCollect):
    """Stock believes a folder's name about who handed it in and when, follows links, and stops at one bad folder."""

    def init_src(self) -> None:
        self.course = Course(self.coursedir, self.config)
        self.assignment = self.coursedir.assignment_id
        if not self.coursedir.course_id:
            self.fail("No course id specified. Re-run with --course flag.")
        try:
            paths = sorted(Path(self.root, self.coursedir.course_id, "inbound").iterdir())
        except OSError as error:
            self.fail(f"Cannot read {error.filename}: {error.strerror}. Has this account released an assignment?")
        zones = stamp_zones(self.course)
        self.folders: dict[str, list[Inbound]] = defaultdict(list)
        for path in paths:
            with self._passing_over(path):
                folder = read_name(path, self.assignment, zones)
                if folder and fnmatch.fnmatchcase(folder.student, self.coursedir.student_id or "*"):
                    self._require_owner(folder)
                    self.folders[folder.student].append(folder)

    def copy_files(self) -> None:
        self.log.info("Processing %d submissions of %s", len(self.folders), self.assignment)
        try:
            with self.course.locked():
                deadlines = self._deadlines()
                for student, folders in self.folders.items():
                    if chosen := self._choose(folders, deadlines.get(student)):
                        self._collect(*chosen)
        except (CourseError, OSError) as error:
            self.fail(str(error))

    @contextmanager
    def _passing_over(self, path: Path) -> Iterator[None]:
        try:
            yield
        except (CourseError, OSError) as error:
            self.log.warning("Not collected: %a, as %s.", path.name, error)

    def _require_owner(self, folder: Inbound) -> None:
        if self.check_owner and not folder.is_staffs and folder.owner_name != folder.student:
            raise CourseError(f"it belongs to {folder.owner_name}, who is not the student that it names")

    def _deadlines(self) -> dict[str, datetime | None]:
        if not self.before_duedate:
            return {}
        standings = read_standings(self.course, self.assignment)
        own = {student: standing.due for student, standing in standings.students.items()}
        return dict.fromkeys(self.folders, standings.due) | own

    def _choose(self, folders: list[Inbound], deadline: datetime | None) -> tuple[Inbound, Contents] | None:
        """The latest that can be read and meets the deadline, or failing that the latest that can be read."""
        latest = None
        for folder in sorted(folders, key=lambda folder: folder.order, reverse=True):
            with self._passing_over(folder.path):
                contents = read_contents(folder, 1000 * self.coursedir.max_dir_size)
                if deadline is None or contents.time <= deadline:
                    return folder, contents
                latest = latest or (folder, contents)
        return latest

    def _collect(self, folder: Inbound, contents: Contents) -> None:
        target = self.course.folder("submitted", self.assignment, folder.student)
        if target.is_dir() and not (self.update or self.before_duedate):
            self.log.info("Submission already exists, use --update to update: %s %s", folder.student, self.assignment)
            return
        if target.is_dir() and not self._replaces(contents, target):
            self.log.info("No newer submission to collect: %s %s", folder.student, self.assignment)
            return
        with tempfile.TemporaryDirectory(dir=self.course.state) as scratch:
            ready = Path(scratch, "ready")
            with self._passing_over(folder.path):
                self._prepare(contents, ready)
            if not ready.exists():
                return
            if target.is_dir():
                shutil.move(target, Path(scratch, "replaced"))
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.move(ready, target)
        self._report(folder, contents)

    def _replaces(self, contents: Contents, target: Path) -> bool:
        """Each submission has a secret of its own. While that stays the same, the instructor's corrections stand."""
        if (target / _SECRET).is_file() and (target / _SECRET).read_bytes() == contents.files.get(_SECRET):
            return False
        recorded = time_in(target)
        if recorded is None:
            return True
        if self.before_duedate:
            return contents.time != recorded
        return contents.time > recorded

    def _prepare(self, contents: Contents, ready: Path) -> None:
        whole, chosen = ready.with_name("whole"), ready.with_name("chosen")
        whole.mkdir()
        write_files(
            whole, {name: content for name, content in contents.files.items() if Path(name).parts[0] != _SECRET}
        )
        self.do_copy(str(whole), str(chosen))
        # Releasing feedback reads both of these, and would stop for everyone at one that is missing or not text.
        secret = contents.files.get(_SECRET, b"")
        if not re.fullmatch(rb"\w{1,200}", secret):
            secret = secrets.token_hex(64).encode()
        (chosen / _SECRET).write_bytes(secret)
        write_time(chosen, contents.time)
        chosen.rename(ready)

    def _report(self, folder: Inbound, contents: Contents) -> None:
        self.log.info("Collected submission: %s %s", folder.student, self.assignment)
        if contents.left_out:
            self.log.warning("%s: left out links and what is not theirs: %.500a", folder.student, contents.left_out)
        if contents.time != folder.claimed:
            self.log.warning(
                "%s: the folder is dated %s but last changed at %s UTC, which counts. `course handed-in` corrects it.",
                folder.student,
                folder.claimed,
                contents.time,
            )
