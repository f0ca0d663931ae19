"""Whether this system can confine student code, and with what."""

import importlib.util
import sys
from typing import Protocol

from coursegrader.model.errors import CourseError


class Confinement(Protocol):
    def enter(self, writable: str) -> None:
        """Confine this process and all that it starts, for good."""


def prepare(readable: list[str], allow_processes: bool) -> Confinement:
    if sys.platform == "darwin":
        from coursegrader.run.macos import Seatbelt

        return Seatbelt(readable, allow_processes)
    from coursegrader.run.linux import Landlock

    return Landlock(readable, allow_processes)


def check_support(confine: bool = True) -> None:
    if sys.platform == "win32":
        raise CourseError("Grading does not run on Windows itself: run this command in WSL (`wsl --install`).")
    if confine and (problem := _lack_of_support()):
        raise cannot_confine(problem)


def cannot_confine(problem: str) -> CourseError:
    return CourseError(
        f"Student code cannot be confined here: {problem}. Nothing was graded. Grade on Linux 5.13 or newer with "
        "Landlock on and libseccomp installed (a virtual machine will do). Or, to let student code do all that "
        "you can do, put `c.Grading.confine = False` in nbgrader_config.py."
    )


def _lack_of_support() -> str:
    if sys.platform == "darwin":
        return "" if importlib.util.find_spec("nono_py") else "the package nono-py is not installed"
    if sys.platform != "linux":
        return "this system is neither Linux nor macOS"
    import landlockpy

    if not landlockpy.supported():
        return "this kernel's Landlock is missing or switched off"
    try:
        import pyseccomp  # noqa: F401
    except (ImportError, OSError, RuntimeError):
        return "the libseccomp library is not installed"
    return ""
