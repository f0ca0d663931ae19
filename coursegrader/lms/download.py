"""Sorting the entries of a download by student. An entry's name never becomes a path as it is."""

import io
import re
import unicodedata
import zlib
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from zipfile import BadZipFile, ZipFile, ZipInfo

from coursegrader.lms.interface import Entry, Lms
from coursegrader.lms.systems import SYSTEMS
from coursegrader.model.errors import CourseError
from coursegrader.model.files import BOOKKEEPING
from coursegrader.model.settings import Grading

MOST_ENTRIES = 50_000
MOST_BYTES = 4_000_000_000
_LONGEST_NAME = 60
_DEEPEST = 5
_UTF8_FLAG = 0x800
_LITTER = re.compile(r"(^|/)(__MACOSX/|\.DS_Store$|Thumbs\.db$|\._|\.ipynb_checkpoints/)")


@dataclass
class Upload:
    """All that one student or group uploaded."""

    entry: Entry
    """The one that feedback answers: the last notebook, if there is any."""
    files: dict[str, ZipInfo] = field(default_factory=dict)

    @property
    def label(self) -> str:
        return self.entry.author.name if self.entry.author else "Anonymous"


def open_download(path: Path) -> ZipFile:
    try:
        archive = ZipFile(path)
    except (BadZipFile, UnicodeDecodeError) as error:
        raise CourseError(f"{path.name} is not a zip as Canvas or Moodle makes it: {error}.") from error
    entries = archive.infolist()
    if len(entries) > MOST_ENTRIES or sum(entry.file_size for entry in entries) > MOST_BYTES:
        archive.close()
        raise CourseError(
            f"{path.name} unpacks to more than {MOST_BYTES // 10**9} GB or {MOST_ENTRIES:,} files, so it was refused."
        )
    return archive


def sort_entries(archive: ZipFile, known_ids: set[str]) -> tuple[Lms, list[Upload], list[str]]:
    """The system that made the download, each upload, and the names of the entries that belong to nobody."""
    files = _files(archive)
    readings = {lms: lms.read_entries(list(files), known_ids) for lms in SYSTEMS.values()}
    lms = max(readings, key=lambda lms: len(readings[lms]))
    entries = readings[lms]
    if not entries:
        name = Path(archive.filename or "the zip").name
        raise CourseError(f"No file in {name} is named as in a Canvas or Moodle download.")

    uploads: dict[str, Upload] = {}
    for path, entry in sorted(entries.items(), key=lambda found: found[1].order):
        upload = uploads.setdefault(entry.origin.number, Upload(entry))
        upload.entry = max(entry, upload.entry, key=_fitness_for_feedback)
        upload.files[_safe_path(entry.path)] = files[path]
    return lms, list(uploads.values()), [path for path in files if path not in entries]


def unpack(archive: ZipFile, upload: Upload, limits: Grading) -> dict[str, bytes]:
    """An upload's files. A zip that holds a notebook gives way to its contents."""
    files = _read(archive, upload.files, limits)
    for name in [name for name in files if name.lower().endswith(".zip")]:
        if inner := _unzip_notebooks(files[name], limits):
            del files[name]
            if not files.keys().isdisjoint(inner):
                inner = {_safe_path(f"{name[:-4]}/{path}"): content for path, content in inner.items()}
            files |= inner
            _refuse_too_much(sum(map(len, files.values())), len(files), limits)
    folders = {str(folder) for name in files for folder in PurePosixPath(name).parents}
    if not folders.isdisjoint(files):
        raise CourseError("it has a file and a folder of the same name")
    return files


def _files(archive: ZipFile) -> dict[str, ZipInfo]:
    files = {}
    for entry in archive.infolist():
        name = entry.filename
        if not entry.flag_bits & _UTF8_FLAG:
            with suppress(UnicodeError):  # Some programs write UTF-8 and do not say so.
                name = name.encode("cp437").decode("utf-8")
        name = unicodedata.normalize("NFC", name.replace("\\", "/"))
        if not name.endswith("/") and not _LITTER.search(name):
            files[name] = entry
    return files


def _fitness_for_feedback(entry: Entry) -> tuple[bool, bool, bool]:
    name = entry.path.lower()
    return name.endswith(".ipynb"), name.endswith(".zip"), not name.endswith(".html")


def _unzip_notebooks(content: bytes, limits: Grading) -> dict[str, bytes]:
    try:
        archive = ZipFile(io.BytesIO(content))
    except (BadZipFile, UnicodeDecodeError):
        return {}
    entries = _files(archive)
    if not any(name.lower().endswith(".ipynb") for name in entries):
        return {}
    while all("/" in name for name in entries) and len({name.partition("/")[0] for name in entries}) == 1:
        entries = {name.partition("/")[2]: entry for name, entry in entries.items()}
    return _read(archive, {_safe_path(name): entry for name, entry in entries.items()}, limits)


def _read(archive: ZipFile, entries: dict[str, ZipInfo], limits: Grading) -> dict[str, bytes]:
    _refuse_too_much(sum(entry.file_size for entry in entries.values()), len(entries), limits)
    try:
        # Reading with a size keeps an entry that understates its own from filling memory.
        return {name: archive.open(entry).read(entry.file_size + 1) for name, entry in entries.items()}
    except (BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise CourseError(f"its part of the zip is damaged or encrypted ({error})") from error


def _refuse_too_much(size: int, count: int, limits: Grading) -> None:
    if size > limits.submission_mb * 1e6 or count > limits.files:
        raise CourseError(f"it is over the limit of {limits.submission_mb} MB or {limits.files} files")


def _safe_path(name: str) -> str:
    parts = [re.sub(r'[<>:"|?*\x00-\x1f]', "_", part)[-_LONGEST_NAME:] for part in name.split("/")]
    parts = [part for part in parts if part.strip(". ")]
    path = "/".join(parts[-_DEEPEST:]) or "unnamed"
    # A student must not set their own time of submission.
    return f"uploaded-{path}" if path.partition("/")[0].lower() in BOOKKEEPING else path
