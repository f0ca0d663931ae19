"""What the commands share."""

import functools
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from coursegrader.model.errors import CourseError
from helpers.lab import course_root

PATH = click.Path(path_type=Path, readable=False)


def enclosing_root() -> Path:
    root = course_root()
    if root is None:
        raise CourseError(
            "This is not inside a course folder: no nbgrader_config.py is here or above. See `course init`."
        )
    return root


def loadable_root(folder: Path | None = None) -> Path:
    from coursegrader.release.updating import is_outdated

    root = folder.resolve() if folder else enclosing_root()
    if is_outdated(root):
        raise CourseError(f"{root} was made by an earlier version. Run `course update` in it first.")
    return root


def in_course(command: Callable[..., int]) -> Callable[..., int]:
    """Give the command the course that it is run in, as its first argument."""

    @functools.wraps(command)
    def run(**arguments: Any) -> int:
        root = loadable_root()
        from coursegrader.gradebook.opening import open_course

        return command(open_course(root), **arguments)

    return run


def list_names(heading: str, names: list[str]) -> None:
    if names:
        print(f"{heading}:", *names, sep="\n  ")
