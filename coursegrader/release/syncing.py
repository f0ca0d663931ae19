"""Bringing a folder to a new edition of its files without losing what anyone wrote in them."""

from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from coursegrader.model.stored import copy_file
from helpers.editions import digest

UPDATES = "updates"


@dataclass
class Synced:
    written: list[str] = field(default_factory=list)
    removed: list[str] = field(default_factory=list)
    kept: list[str] = field(default_factory=list)
    """Files that were edited here and have changed in the new edition, whose new form is in `updates/`."""


def sync(folder: Path, old: dict[str, str], new: dict[str, Path], restore: bool) -> Synced:
    """`old` has the digest of each file as it was given. Unless `restore`, what was deleted stays deleted."""
    synced = Synced()
    deleted = set() if restore else _deleted(folder, old)
    for name, origin in new.items():
        path, wanted = folder / name, digest(origin)
        if deleted.intersection(_with_parents(name)):
            continue
        present = digest(path) if path.is_file() else None
        if present is None or present == old.get(name):
            if present is None or path.read_bytes() != origin.read_bytes():
                copy_file(origin, path)
                synced.written.append(name)
        elif wanted not in (present, old.get(name)):
            copy_file(origin, folder / UPDATES / name)
            synced.kept.append(name)
    for name in sorted(old.keys() - new.keys()):
        if (folder / name).is_file() and digest(folder / name) == old[name]:
            (folder / name).unlink()
            synced.removed.append(name)
    return synced


def _deleted(folder: Path, old: dict[str, str]) -> set[str]:
    given = {place for name in old for place in _with_parents(name)}
    return {place for place in given if not (folder / place).exists()}


def _with_parents(name: str) -> list[str]:
    return [name, *map(str, PurePosixPath(name).parents)]
