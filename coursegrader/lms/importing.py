"""`course import`: from a download to `submitted/`."""

import shutil
from collections import Counter
from dataclasses import dataclass, field
from datetime import datetime
from itertools import count
from pathlib import Path
from zipfile import ZipFile

from coursegrader.gradebook.deadlines import set_due, settle
from coursegrader.gradebook.roster import open_roster
from coursegrader.lms.canvas_groups import group_members
from coursegrader.lms.download import Upload, open_download, sort_entries, unpack
from coursegrader.lms.interface import Lms, Person
from coursegrader.lms.moodle_time import moodle_time
from coursegrader.lms.owners import Owners
from coursegrader.lms.systems import SYSTEMS, read_sheet
from coursegrader.model.course import Course
from coursegrader.model.errors import CourseError
from coursegrader.model.files import IMPORT_FAILURE, write_files
from coursegrader.model.freshness import fingerprint, mark_stale, time_in, write_time
from coursegrader.model.origins import Origin, load_origins, save_origins
from coursegrader.model.settings import Grading
from coursegrader.model.times import course_zone, show_time


@dataclass
class Imported:
    new: int = 0
    unchanged: int = 0
    replaced: list[str] = field(default_factory=list)
    untimed: list[str] = field(default_factory=list)
    several: list[str] = field(default_factory=list)
    groups: list[str] = field(default_factory=list)
    deadlines: list[str] = field(default_factory=list)
    absent: list[str] = field(default_factory=list)
    older: list[str] = field(default_factory=list)
    strays: list[str] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)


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
        importer = _Importer(course, assignment, archive, load_origins(course, assignment), takes_older)
        work = importer.identify(worksheet, groups)
        try:
            for student, (upload, rows) in work.items():
                importer.take(student, upload, rows)
        finally:
            save_origins(course, assignment, importer.origins)
        if worksheet:
            older = set(importer.imported.older)
            importer.take_deadlines({who: rows for who, (_, rows) in work.items() if rows and who not in older})
        settle(course, assignment)
    return importer.imported


@dataclass
class _Importer:
    course: Course
    assignment: str
    archive: ZipFile
    origins: dict[str, Origin]
    takes_older: bool
    imported: Imported = field(default_factory=Imported)

    def identify(self, worksheet: Path | None, groups: Path | None) -> dict[str, tuple[Upload, list[Person]]]:
        """Each student's upload, with its rows in the worksheet."""
        work: dict[str, tuple[Upload, list[Person]]] = {}
        misplaced = set()
        with open_roster(self.course) as roster:
            lms, uploads, self.imported.strays = sort_entries(self.archive, roster.lms_ids)
            listed, authors = _read_worksheet(lms, worksheet, uploads)
            members = group_members(groups, [upload.entry.origin for upload in uploads]) if groups else {}
            owners = Owners(lms, roster, self.origins, uploads, listed, members)
            for upload, rows in zip(uploads, authors, strict=True):
                label = f"{upload.label} (number {upload.entry.origin.number})"
                try:
                    student = owners.owner(upload, rows)
                    if student in work:
                        raise CourseError(f"another upload also belongs to {student}")
                except CourseError as problem:
                    remedy = " Add --worksheet." if lms.has_times and not worksheet else ""
                    self.imported.problems.append(f"{label} was not imported: {problem}.{remedy}")
                    continue
                if worksheet and not rows:
                    self.imported.problems.append(f"{label} matches no row of {worksheet.name}, so it has no time.")
                work[student] = upload, rows
                if len(group := members.get(upload.entry.origin.number, rows)) > 1:
                    self.imported.groups.append(f"{student}: {', '.join(person.label for person in group)}")
                misplaced.add(owners.earlier.get(upload.entry.origin.number, student))
        for student in misplaced - work.keys():
            self._shelve(student)
            del self.origins[student]
        absent = sorted(self.origins.keys() - work.keys())
        self.imported.absent = [student for student in absent if self._folder("submitted", student).exists()]
        return work

    def take(self, student: str, upload: Upload, rows: list[Person]) -> None:
        origin, folder = upload.entry.origin, self._folder("submitted", student)
        before = self.origins.get(student) if folder.exists() else None
        files = self._files(student, upload)
        origin.digest = fingerprint("", files)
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
            self._place(student, files)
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

    def _folder(self, step: str, student: str) -> Path:
        return self.course.folder(step, self.assignment, student)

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
        if before and before.modified == written and time_in(self._folder("submitted", student)):
            return None
        return time

    def _place(self, student: str, files: dict[str, bytes]) -> None:
        aside, folder = self.course.state / "importing", self._folder("submitted", student)
        shutil.rmtree(aside, ignore_errors=True)
        aside.mkdir()
        write_files(aside, files)
        if folder.exists():
            self.imported.replaced.append(student)
        else:
            self.imported.new += 1
        self._shelve(student)
        folder.parent.mkdir(parents=True, exist_ok=True)
        shutil.move(aside, folder)

    def _shelve(self, student: str) -> None:
        """A submission that is replaced is kept, in `imported/replaced/`."""
        mark_stale(self._folder("autograded", student))
        if self._folder("submitted", student).exists():
            shelves = self.course.root / "imported" / "replaced" / self.assignment / student
            shelves.mkdir(parents=True, exist_ok=True)
            free = next(number for number in count(1) if not (shelves / str(number)).exists())
            shutil.move(self._folder("submitted", student), shelves / str(free))


def _read_worksheet(lms: Lms, path: Path | None, uploads: list[Upload]) -> tuple[list[Person], list[list[Person]]]:
    """Everyone in the worksheet, and the authors of each upload."""
    if path is None:
        return [], [[] for _ in uploads]
    sheet_lms, sheet = read_sheet(path)
    if sheet_lms is not lms or not lms.has_times:
        raise CourseError("--worksheet takes Moodle's grading worksheet, with a Moodle download. Canvas has none.")
    authors = lms.authors([upload.entry.origin for upload in uploads], sheet)
    if not any(authors):
        raise CourseError(f"{path.name} lists nobody in the download. Is it for another assignment?")
    return lms.people(sheet), authors
