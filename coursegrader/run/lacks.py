"""Tracing a failure to something outside the notebook, such as a package that this machine lacks."""

import ast
import errno
import inspect
import os
import re
import socket
import tempfile
import traceback
from pathlib import Path, PureWindowsPath
from urllib.error import URLError

from IPython.core.error import UsageError

from coursegrader.run.scratch import WORK
from coursegrader.run.terms import Kind, Lack
from helpers.checks.statements import ANY_NAME, binds, reads

# What NumPy and SciPy had two years ago, as students' own installations still may.
_RETIRED = re.compile(r"[`'](?:np\.)?(trapz|in1d|product|NaN|Inf|infty|float_|simps|cumtrapz|romberg|quadrature)[`']")
_DEEPEST_CAUSE = 10


def lack_in(error: BaseException) -> Lack | None:
    """The outside cause of an exception, or of one that it was raised from."""
    for _ in range(_DEEPEST_CAUSE):
        if lack := _lack(error):
            return lack
        if error.__cause__ is None:
            break
        error = error.__cause__
    return None


def _lack(error: BaseException) -> Lack | None:
    if isinstance(error, ModuleNotFoundError):
        return Lack(Kind.PACKAGE, error.name or str(error))
    is_about_module = isinstance(error, AttributeError) and inspect.ismodule(error.obj)
    if (is_about_module or isinstance(error, ImportError)) and (retired := _RETIRED.search(str(error))):
        return Lack(Kind.VERSION, retired[1])
    if isinstance(error, ImportError):
        cause = error.__cause__ or error.__context__
        if isinstance(cause, ModuleNotFoundError):  # As when pandas lacks an optional dependency.
            return _lack(cause)
        return Lack(Kind.OWN) if "cannot import name" in str(error) else Lack(Kind.BROKEN_IMPORT, error.name or "")
    if isinstance(error, OSError):
        return _system_lack(error)
    if isinstance(error, EOFError) and _came_through(error, "multiprocessing.managers"):
        # The manager's process was refused its socket, and its parent sees only that it has ended.
        return Lack(Kind.DENIED, "the socket of multiprocessing.Manager")
    if isinstance(error, UsageError | EOFError):
        return Lack(Kind.OWN)
    return None


def _came_through(error: BaseException, module: str) -> bool:
    return any(frame.f_globals.get("__name__") == module for frame, _ in traceback.walk_tb(error.__traceback__))


def _system_lack(error: OSError) -> Lack:
    path = error.filename if isinstance(error.filename, str) else ""
    if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EAGAIN, errno.ENOMEM):
        return Lack(Kind.RESOURCES, os.strerror(error.errno))
    if isinstance(error, URLError | socket.gaierror) or type(error).__name__ == "ConnectionError":
        return Lack(Kind.NETWORK)
    if isinstance(error, PermissionError) or (isinstance(error, FileNotFoundError) and _is_elsewhere(path)):
        return Lack(Kind.DENIED, path)
    return Lack(Kind.OWN)


def _is_elsewhere(path: str) -> bool:
    """Whether a missing file lies outside the notebook's folder, or is the student's copy of one of the course's."""
    work = Path(tempfile.gettempdir()).parent / WORK
    written = PureWindowsPath(path)  # It reads either kind of slash.
    if written.drive or path.startswith("~") or not Path(os.path.normpath(work / path)).is_relative_to(work):
        return True
    shared = [entry for entry in work.parent.parent.glob("*") if entry.is_symlink()]
    return any(written.name in names for folder in shared for _, _, names in os.walk(folder, followlinks=True))


def imports_a_library(statement: ast.stmt) -> bool:
    """Whether this is an import of anything but a file beside the notebook, which may be the student's."""
    if isinstance(statement, ast.Import):
        module = statement.names[0].name
    elif isinstance(statement, ast.ImportFrom):
        module = statement.module or ""
    else:
        return False
    package = module.partition(".")[0]
    return not os.path.exists(package) and not os.path.exists(f"{package}.py")


class Lacks:
    """Which of a notebook's names are missing or spoilt for an outside cause."""

    def __init__(self) -> None:
        self.spoilt: dict[str, Lack] = {}
        self.makers: dict[str, ast.stmt] = {}

    def note(self, statement: ast.stmt, lack: Lack | None) -> None:
        """Record that a statement has run, or has not for want of something."""
        for name in binds(statement):
            self.makers[name] = statement
            if lack:
                self.spoilt[name] = lack
            else:
                self.spoilt.pop(name, None)

    def explain(self, error: BaseException, statement: ast.stmt | None = None) -> Lack | None:
        if isinstance(error, NotImplementedError):
            return None
        if lack := lack_in(error):
            return lack
        if isinstance(error, NameError):
            return self.spoilt.get(error.name or "") or self.spoilt.get(ANY_NAME)
        return self.behind(reads(statement)) if statement else None

    def behind(self, names: set[str]) -> Lack | None:
        """What these names lack, or those that they were made from. A lack of the machine's comes first."""
        if not self.spoilt:
            return None
        seen: set[str] = set()
        waiting = sorted(names)
        while waiting:
            name = waiting.pop()
            if name not in seen and name in self.makers:
                waiting += reads(self.makers[name])
            seen.add(name)
        found = [self.spoilt[name] for name in sorted(seen & self.spoilt.keys())]
        return min(found, key=lambda lack: lack.kind == Kind.OWN, default=None)
