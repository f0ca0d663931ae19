"""Putting an upload's files into `submitted/`. What they replace is kept, in `imported/replaced/`."""

import hashlib
import shutil
from itertools import count

from coursegrader.model.course import Course
from coursegrader.model.files import write_files
from coursegrader.model.freshness import mark_stale


def digest_of_upload(files: dict[str, bytes]) -> str:
    """`imported/` holds these digests, so the form of what is hashed must stay as it is."""
    digests = sorted((name, hashlib.sha256(content).hexdigest()) for name, content in files.items())
    return hashlib.sha256(repr(("", digests)).encode()).hexdigest()


def place(course: Course, assignment: str, student: str, files: dict[str, bytes]) -> None:
    aside = course.state / "importing"
    shutil.rmtree(aside, ignore_errors=True)
    aside.mkdir()
    write_files(aside, files)
    shelve(course, assignment, student)
    folder = course.folder("submitted", assignment, student)
    folder.parent.mkdir(parents=True, exist_ok=True)
    shutil.move(aside, folder)


def shelve(course: Course, assignment: str, student: str) -> None:
    mark_stale(course.folder("autograded", assignment, student))
    folder = course.folder("submitted", assignment, student)
    if folder.exists():
        shelves = course.root / "imported" / "replaced" / assignment / student
        shelves.mkdir(parents=True, exist_ok=True)
        free = next(number for number in count(1) if not (shelves / str(number)).exists())
        shutil.move(folder, shelves / str(free))
