"""`course init`: a class folder of one's own."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from coursegrader.model.errors import CourseError
from coursegrader.model.stored import copy_file
from coursegrader.release.shipped import RECORD, Shipped, course_files, installed_version, template
from helpers.editions import digest

if TYPE_CHECKING:
    from coursegrader.model.course import Course


def create_course(target: Path) -> tuple[int, list[str]]:
    """Copy each shipped file that is not already there. Returns how many were copied, and the names of the others."""
    files = course_files(template())
    is_class_folder = (target / "source").is_dir() and (target / "nbgrader_config.py").is_file()
    if not is_class_folder:
        _make_folder(target)
        Shipped(installed_version(), {name: digest(path) for name, path in files.items()}).save(target)
    return _copy_missing(files, target)


def copy_course(earlier: Course, target: Path) -> tuple[int, list[str]]:
    """The same, from an earlier class: its edits come along, and its students do not."""
    settings = earlier.settings
    _make_folder(target)
    files = course_files(earlier.root, [RECORD, *settings.lessons, *settings.code, *settings.data])
    return _copy_missing(files, target)


def _make_folder(target: Path) -> None:
    if target.exists() and not target.is_dir():
        raise CourseError(f"{target} is a file, not a folder.")
    target.mkdir(parents=True, exist_ok=True)


def _copy_missing(files: dict[str, Path], target: Path) -> tuple[int, list[str]]:
    kept = [name for name in files if (target / name).exists() or (target / name).is_symlink()]
    for name in files.keys() - kept:
        copy_file(files[name], target / name)
    return len(files) - len(kept), kept
