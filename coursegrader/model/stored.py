"""Writing files whole, and dataclasses as JSON files that state their format."""

import json
import os
import shutil
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

import msgspec

from coursegrader.model.errors import CourseError

Stored = TypeVar("Stored")


class Damaged(CourseError):
    """A file of ours that is not as we wrote it."""


def encode(value: object, format_: int) -> bytes:
    # msgspec's own JSON refuses lone surrogates, which a student's text can hold.
    return json.dumps({"format": format_} | msgspec.to_builtins(value)).encode()


def load(path: Path, kind: type[Stored], newest_format: int) -> Stored | None:
    try:
        fields = json.loads(path.read_bytes())
        if fields["format"] > newest_format:
            raise CourseError(f"{path} was written by a newer release of this course. Upgrade, to read it.")
        return msgspec.convert(fields, kind)
    except (FileNotFoundError, NotADirectoryError):
        return None
    except (ValueError, KeyError, TypeError, msgspec.ValidationError) as error:
        raise Damaged(f"{path} is damaged ({error}). Restore it from a backup.") from error


def save(path: Path, value: object, format_: int) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    write_whole(path, encode(value, format_))


@contextmanager
def naming(path: Path) -> Iterator[None]:
    """The error from a full disk names no file, and others name a half-written one."""
    try:
        yield
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Where to write a file, so that whatever goes wrong it is either as it was or complete."""
    unfinished = path.with_name(f".{path.name[:60]}.part")  # The name may already be as long as a name can be.
    with naming(path):
        unfinished.unlink(missing_ok=True)  # It could be a link that a student left.
        try:
            yield unfinished
            unfinished.replace(path)
        finally:
            unfinished.unlink(missing_ok=True)


def write_whole(path: Path, content: bytes) -> None:
    with replacing(path) as unfinished:
        unfinished.write_bytes(content)


def copy_file(origin: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    with origin.open("rb") as source, replacing(target) as unfinished, unfinished.open("wb") as copy:
        shutil.copyfileobj(source, copy)


def rewrite(path: Path, content: bytes) -> None:
    """As `write_whole`, for a file that is there and keeps its permissions."""
    mode = path.stat().st_mode
    if os.name == "nt":  # Windows will not replace a read-only file.
        path.chmod(mode | stat.S_IWRITE)
    write_whole(path, content)
    path.chmod(mode)
