"""`course import`: from a download to `submitted/`."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from zipfile import ZipFile

from coursegrader.gradebook.deadlines import set_due, settle
from coursegrader.lms.download import Upload, open_download, unpack
from coursegrader.lms.identifying import identify
from coursegrader.lms.interface import Person
from coursegrader.lms.moodle_time import moodle_time
from coursegrader.lms.placing import digest_of_upload, place, shelve
from coursegrader.lms.systems import SYSTEMS
from coursegrader.model.course import Course
from coursegrader.model.errors import CourseError
from coursegrader.model.files import IMPORT_FAILURE
from coursegrader.model.origins import Origin, load_origins, save_origins
from coursegrader.model.settings import Grading
from coursegrader.model.stamps import time_in, write_time
from coursegrader.model.times import course_zone, show_time


@dataclass
class Imported:
    has_times: bool
    """Whether the system that it came from has a worksheet of times."""
    groups: list[str]
    strays: list[str]
    problems: list[str]
    new: int = 0
    unchanged: int = 0
    deadlines: list[str] = field(default_factory=list)
    # Students' ids, and a label for each.
    replaced: list[str] = field(default_factory=list)
    untimed: list[str] = field(default_factory=list)
    several: list[str] = field(default_factory=list)
    absent: list[str] = field(default_factory=list)
    older: list[str] = field(default_factory=list)
    labels: dict[str, str] = field(default_factory=dict)


def import_download(
    course: Course,
    assignment: str,
    download: Path,
    worksheet: Path | None,
    groups: Path | None = None,
    takes_older: bool = False,
) -> Imported:
    course.require(assignment)
    with open_download(download) as archive, course.locked():
        origins = load_origins(course, assignment)
        identified = identify(course, archive, origins, worksheet, groups)
        work = identified.work
        for student in identified.earlier_owners - work.keys():
            shelve(course, assignment, student)
            del origins[student]
        imported = Imported(identified.lms.has_times, identified.groups, identified.strays, identified.problems)
        absent = sorted(origins.keys() - work.keys())
        imported.absent = [student for student in absent if course.folder("submitted", assignment, student).exists()]
        importer = _Importer(course, assignment, archive, origins, takes_older, imported)
        try:
            for student, own in work.items():
                importer.take(student, own.upload, own.rows)
        finally:
            save_origins(course, assignment, origins)
        if worksheet:
            importer.take_deadlines({student: own.rows for student, own in work.items() if own.rows})
        standings = settle(course, assignment)
    imported.labels = {student: standing.label for student, standing in standings.students.items()}
    return imported


@dataclass
class _Importer:
    course: Course
    assignment: str
    archive: ZipFile
    origins: dict[str, Origin]
    takes_older: bool
    imported: Imported

    def take(self, student: str, upload: Upload, rows: list[Person]) -> None:
        origin, folder = upload.entry.origin, self._folder(student)
        before = self.origins.get(student) if folder.exists() else None
        files = self._files(student, upload)
        origin.digest = digest_of_upload(files)
        time = self._new_time(student, origin, rows, before)
        if before and not self.takes_older and self._is_older(origin, before):
            self.imported.older.append(student)
            return
        origin.replaced = before.replaced if before else []
        if before and before.digest == origin.digest:
            origin.modified = origin.modified or before.modified
            origin.earlier_time = None if time else before.earlier_time
            self.imported.unchanged += 1
        else:
            recorded = time_in(folder)
            if time is None and origin.modified and (folder / IMPORT_FAILURE).exists():
                time = recorded
            elif time is None and origin.lacks_time(None):
                # The worksheet, if there is one, tells of the upload before. This one is at least as late.
                time = origin.earlier_time = recorded
            if before:
                origin.replaced.append(before.digest)
            if folder.exists():
                self.imported.replaced.append(student)
            else:
                self.imported.new += 1
            place(self.course, self.assignment, student, files)
        self.origins[student] = origin
        if time:
            write_time(folder, time)
        if origin.lacks_time(time_in(folder)):
            self.imported.untimed.append(student)

    def take_deadlines(self, rows_of: dict[str, list[Person]]) -> None:
        """A group has the latest of its members' deadlines."""
        zone = course_zone(self.course)
        deadlines: dict[str, datetime | None] = {}
        for student, rows in rows_of.items():
            if student in self.imported.older:
                continue
            try:
                deadlines[student] = max((moodle_time(row.due, zone) for row in rows if row.due), default=None)
            except CourseError as problem:
                self.imported.problems.append(f"{student} was imported without their due date: {problem}")
        set_due(self.course, self.assignment, deadlines)
        for due, students in Counter(filter(None, deadlines.values())).most_common():
            self.imported.deadlines.append(f"{show_time(due, zone)}: {students}")

    def _is_older(self, origin: Origin, before: Origin) -> bool:
        """By the system's file ids or times. Where they say nothing, by having been replaced before."""
        new_id, old_id = (SYSTEMS[own.lms].file_id(own) for own in (origin, before))
        if new_id and old_id:
            return int(new_id) < int(old_id)
        is_timed = origin.modified and before.modified and origin.number == before.number
        if is_timed and origin.modified != before.modified:
            zone = course_zone(self.course)
            return moodle_time(origin.modified, zone) < moodle_time(before.modified, zone)
        return origin.digest != before.digest and origin.digest in before.replaced

    def _folder(self, student: str) -> Path:
        return self.course.folder("submitted", self.assignment, student)

    def _files(self, student: str, upload: Upload) -> dict[str, bytes]:
        try:
            files = unpack(self.archive, upload, Grading(config=self.course.config))
        except CourseError as problem:
            self.imported.problems.append(f"{upload.label} ({student}) was not imported: {problem}.")
            # It was handed in, so it must show as failed, not as missing.
            return {IMPORT_FAILURE: f"It was not imported: {problem}.".encode()}
        if sum(name.endswith(".ipynb") for name in files) > 1:
            self.imported.several.append(student)
        return files

    def _new_time(self, student: str, origin: Origin, rows: list[Person], before: Origin | None) -> datetime | None:
        """The worksheet's time, unless it was imported before: the instructor may have corrected it since."""
        written = next((person.submitted for person in rows if person.submitted), "")
        if not written:
            return None
        zone = course_zone(self.course)
        try:
            time = moodle_time(written, zone)
        except CourseError as problem:
            self.imported.problems.append(f"{student} was imported without a time: {problem}")
            return None
        origin.modified = written
        if before and before.modified == written and time_in(self._folder(student)):
            return None
        return time
