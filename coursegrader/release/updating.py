"""`course update`: bringing a class folder's files to the installed version."""

import ast
import re
from dataclasses import dataclass
from pathlib import Path

from packaging.version import Version

from coursegrader.model.errors import CourseError
from coursegrader.release.shipped import RECORD, Shipped, course_files, installed_version, template
from coursegrader.release.syncing import Synced, sync
from helpers.editions import digest

_SETTINGS = "nbgrader_config.py"
_OLD_PACKAGE = re.compile(r"^(\s*from )instructor\.plugins\b", re.MULTILINE)


@dataclass
class Updated:
    was: str
    files: Synced
    steps: list[str]


def is_outdated(root: Path) -> bool:
    """Whether the folder's settings cannot be loaded until it is updated."""
    return _OLD_PACKAGE.search((root / _SETTINGS).read_text("utf-8", "replace")) is not None


def update_files(root: Path) -> Updated:
    if root.resolve() == template():
        raise CourseError("This folder is a clone, which `git pull` updates.")
    if not (root / RECORD).exists() and not is_outdated(root):
        raise CourseError(f"This folder has no {RECORD}, so it was not made by `course init`. Nothing was changed.")
    before = Shipped.load(root)
    if Version(before.version) > Version(installed_version()):
        raise CourseError(f"This folder is at version {before.version}, which is newer than the one installed.")
    before.save(root)

    shipped = course_files(template())
    own = _own_releases(root, before, shipped)
    old = {name: value for name, value in before.files.items() if not name.startswith(own)}
    new = {name: path for name, path in shipped.items() if not name.startswith(own)}
    synced = sync(root, old, new, restore=False)
    steps = _upgrade_settings(root) if is_outdated(root) else []
    Shipped(installed_version(), {name: digest(path) for name, path in shipped.items()}).save(root)
    return Updated(before.version, synced, steps)


def _own_releases(root: Path, before: Shipped, shipped: dict[str, Path]) -> tuple[str, ...]:
    """The release folders of assignments whose source is the instructor's own, or is gone."""
    own = []
    for name, origin in shipped.items():
        source = re.fullmatch(r"source/([^/]+)/[^/]+\.ipynb", name)
        if source is None:
            continue
        if (root / name).is_file():
            is_own = digest(root / name) not in (before.files.get(name), digest(origin))
        else:
            is_own = name in before.files
        if is_own:
            own.append(f"release/{source[1]}/")
    return tuple(own)


def _upgrade_settings(root: Path) -> list[str]:
    """The changelog's steps from 0.1.0, for a settings file that was edited and so was not replaced."""
    text = (root / _SETTINGS).read_text("utf-8", "surrogateescape")
    text = _OLD_PACKAGE.sub(r"\1coursegrader.plugins", text)
    text = text.replace("instructor.settings.LatePenalty", "coursegrader.gradebook.plugins.late.LatePenalty")
    shipped = (template() / _SETTINGS).read_text("utf-8")
    statements = [ast.get_source_segment(shipped, line) or "" for line in ast.parse(shipped).body]
    added = [statement for statement in statements if statement.startswith(("c.Course.", "c.Demo."))]
    (root / _SETTINGS).write_text("\n".join([text, *added, ""]), "utf-8", "surrogateescape")
    return [f"{_SETTINGS} now imports coursegrader, and ends with the new c.Course settings."]
