"""`course import`: from a download to `submitted/`."""

import shutil
import zlib
from collections import Counter
from dataclasses import dataclass, field
from datetime import datetime
from itertools import count
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from coursegrader.gradebook.opening import open_gradebook
from coursegrader.gradebook.roster import Roster, name_key
from coursegrader.lms.download import Upload, open_download, sort_entries
from coursegrader.lms.moodle_time import moodle_time
from coursegrader.lms.sheets import Participant, participants, read_sheet
from coursegrader.model.course import Course
from coursegrader.model.errors import CourseError
from coursegrader.model.files import IMPORT_FAILURE, write_files
from coursegrader.model.freshness import fingerprint, mark_stale, set_time, time_in
from coursegrader.model.origins import Origin, load_origins, save_origins
from coursegrader.model.settings import Grading
from coursegrader.model.times import course_zone


@dataclass
class Imported:
    new: int = 0
    unchanged: int = 0
    replaced: list[str] = field(default_factory=list)
    late: list[str] = field(default_factory=list)
    several: list[str] = field(default_factory=list)
    strays: list[str] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)


def import_download(course: Course, assignment: str, download: Path, worksheet: Path | None) -> Imported:
    course.require(assignment)
    listed = _participants(worksheet) if worksheet else {}
    with open_download(download) as archive, course.locked(), open_gradebook(course) as gradebook:
        uploads, strays = sort_entries(archive)
        if not uploads:
            raise CourseError(f"No file in {download.name} is named as in a Canvas or Moodle download.")
        if worksheet and not any(upload.origin.number in listed for upload in uploads):
            raise CourseError(f"{worksheet.name} lists nobody in {download.name}. Is it for another assignment?")
        imported, origins = Imported(strays=strays), load_origins(course, assignment)
        owners = _identify(uploads, listed, Roster(gradebook), imported)
        gradebook.db.commit()
        importer = _Importer(course, assignment, archive, imported)
        try:
            for student, upload in owners.items():
                row = listed.get(upload.origin.number)
                upload.origin.modified = row.modified if row and row.modified != "-" else ""
                importer.take(student, upload, origins.get(student))
                origins[student] = upload.origin
        finally:
            save_origins(course, assignment, origins)
    return imported


@dataclass
class _Importer:
    course: Course
    assignment: str
    archive: ZipFile
    imported: Imported

    def take(self, student: str, upload: Upload, before: Origin | None) -> None:
        origin, folder = upload.origin, self.course.folder("submitted", self.assignment, student)
        try:
            files = _unpack(self.archive, upload, Grading(config=self.course.config))
        except CourseError as problem:
            self.imported.problems.append(f"{upload.name} ({student}) was not imported: {problem}.")
            # It was handed in, so it must show as failed, not as missing.
            files = {IMPORT_FAILURE: f"It was not imported: {problem}.".encode()}
        origin.digest = fingerprint("", files)
        self.imported.late += [student] * origin.late
        self.imported.several += [student] * (sum(name.endswith(".ipynb") for name in files) > 1)

        if not (before and folder.exists()):
            before = None
        time = self._time(student, upload) if not before or before.modified != origin.modified else None
        if before and before.digest == origin.digest:
            origin.modified = origin.modified or before.modified
            self.imported.unchanged += 1
        else:
            # A later upload is at least as late as the one before it.
            time = time or (time_in(folder) if origin.late or origin.modified else None)
            self._place(student, folder, files)
        if time:
            set_time(folder, self.course.folder("autograded", self.assignment, student), time)

    def _time(self, student: str, upload: Upload) -> datetime | None:
        try:
            return moodle_time(upload.origin.modified, course_zone(self.course)) if upload.origin.modified else None
        except CourseError as problem:
            self.imported.problems.append(f"{upload.name} ({student}) was imported without a time: {problem}")
            upload.origin.modified = ""
            return None

    def _place(self, student: str, folder: Path, files: dict[str, bytes]) -> None:
        """A submission that is replaced is kept, in `imported/replaced/`."""
        aside = self.course.state / "importing"
        shutil.rmtree(aside, ignore_errors=True)
        aside.mkdir()
        write_files(aside, files)
        mark_stale(self.course.folder("autograded", self.assignment, student))
        if folder.exists():
            shelves = self.course.root / "imported" / "replaced" / self.assignment / student
            shelves.mkdir(parents=True, exist_ok=True)
            shutil.move(folder, next(shelves / str(k) for k in count(1) if not (shelves / str(k)).exists()))
            self.imported.replaced.append(student)
        else:
            self.imported.new += 1
        folder.parent.mkdir(parents=True, exist_ok=True)
        shutil.move(aside, folder)


def _participants(worksheet: Path) -> dict[str, Participant]:
    sheet = read_sheet(worksheet)
    if sheet.lms != "moodle":
        raise CourseError("--worksheet takes Moodle's grading worksheet. A Canvas download needs nothing more.")
    return {participant.number: participant for participant in participants(sheet)}


def _identify(
    uploads: list[Upload], listed: dict[str, Participant], roster: Roster, imported: Imported
) -> dict[str, Upload]:
    names = {upload.origin.number: upload.name for upload in uploads} | {k: row.name for k, row in listed.items()}
    namesakes = Counter(map(name_key, names.values()))
    owners: dict[str, Upload] = {}
    for upload in uploads:
        number = upload.origin.number
        try:
            if upload.origin.lms == "canvas":
                student = roster.canvas_student(number, upload.name)
            else:
                email = listed[number].email if number in listed else ""
                student = roster.moodle_student(upload.name, email, namesakes[name_key(names[number])] > 1)
            if owners.setdefault(student, upload) is not upload:
                raise CourseError(f"another upload also belongs to {student}")
        except CourseError as problem:
            imported.problems.append(f"{upload.name} (number {number}) was not imported: {problem}.")
    return owners


def _unpack(archive: ZipFile, upload: Upload, limits: Grading) -> dict[str, bytes]:
    size = sum(entry.file_size for entry in upload.files.values())
    if size > limits.submission_mb * 1e6 or len(upload.files) > limits.files:
        raise CourseError(f"it is over the limit of {limits.submission_mb} MB or {limits.files} files")
    if {str(folder) for name in upload.files for folder in Path(name).parents} & upload.files.keys():
        raise CourseError("it has a file and a folder of the same name")
    try:
        # Reading with a size keeps an entry that understates its own from filling memory.
        return {name: archive.open(entry).read(entry.file_size + 1) for name, entry in upload.files.items()}
    except (BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise CourseError(f"its part of the zip is damaged or encrypted ({error})") from error
