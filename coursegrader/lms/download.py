"""Sorting the entries of a Canvas or Moodle download by student. An entry's name never becomes a path as it is."""

import re
import unicodedata
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from zipfile import BadZipFile, ZipFile, ZipInfo

from coursegrader.model.errors import CourseError
from coursegrader.model.files import BOOKKEEPING
from coursegrader.model.origins import Origin

MOST_ENTRIES = 50_000
MOST_BYTES = 4_000_000_000
_MOODLE = re.compile(
    r"(?:^|/)(?P<prefix>(?P<name>[^/]*)_(?P<number>\d+)_assignsubmission_(?:file|onlinetext)(?:_?/|_))(?P<file>.+)"
)
_CANVAS = re.compile(
    r"(?P<prefix>(?P<name>.*?)(?P<late>_late)?_(?P<number>\d+)_(?:(?P<upload>\d+)_|(?=(?:text|link)\.html$)))(?P<file>.+)",
    re.IGNORECASE,
)
_REUPLOAD = re.compile(r"(-\d{1,3}| ?\(\d+\))+(?=\.\w+$)")
_LITTER = re.compile(r"(^|/)(__MACOSX/|\.DS_Store$|Thumbs\.db$|\._|\.ipynb_checkpoints/)")


@dataclass
class Upload:
    """All that one student uploaded."""

    origin: Origin
    name: str
    files: dict[str, ZipInfo] = field(default_factory=dict)


def open_download(path: Path) -> ZipFile:
    try:
        archive = ZipFile(path, metadata_encoding="utf-8")
    except (BadZipFile, UnicodeDecodeError) as error:
        raise CourseError(f"{path.name} is not a zip as Canvas or Moodle makes it: {error}.") from error
    entries = archive.infolist()
    if len(entries) > MOST_ENTRIES or sum(entry.file_size for entry in entries) > MOST_BYTES:
        archive.close()
        raise CourseError(
            f"{path.name} unpacks to more than {MOST_BYTES // 10**9} GB or {MOST_ENTRIES:,} files, so it was refused."
        )
    return archive


def sort_entries(archive: ZipFile) -> tuple[list[Upload], list[str]]:
    """Each student's upload, and the names of the entries that belong to nobody."""
    matches, strays = [], []
    for entry in archive.infolist():
        name = unicodedata.normalize("NFC", entry.filename.replace("\\", "/"))
        if name.endswith("/") or _LITTER.search(name):
            continue
        if match := _MOODLE.search(name) or _CANVAS.fullmatch(PurePosixPath(name).name):
            matches.append((int(match.groupdict().get("upload") or 0), match, entry))
        else:
            strays.append(name)

    uploads: dict[tuple[str, str], Upload] = {}
    # Canvas numbers uploads in order, so a later one overwrites an earlier one of the same name.
    for _, match, entry in sorted(matches, key=lambda found: found[0]):
        lms = "moodle" if match.re is _MOODLE else "canvas"
        origin = Origin(lms, match["number"], match["prefix"], bool(match.groupdict().get("late")))
        upload = uploads.setdefault((lms, origin.number), Upload(origin, match["name"]))
        if "onlinetext" not in origin.prefix:
            upload.origin = origin
        name = _REUPLOAD.sub("", match["file"]) if lms == "canvas" else match["file"]
        upload.files[_safe_path(name)] = entry
    return list(uploads.values()), strays


def _safe_path(name: str) -> str:
    parts = [re.sub(r'[<>:"|?*\x00-\x1f]', "_", part)[-60:] for part in name.split("/") if part.strip(". ")]
    path = "/".join(parts[-5:]) or "unnamed"
    # A student must not set their own time of submission.
    return f"uploaded-{path}" if path.partition("/")[0].lower() in BOOKKEEPING else path
