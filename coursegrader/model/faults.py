"""A full disk or a read-only folder as one sentence, also in the commands that nbgrader runs by itself."""

import errno
import logging
import shutil
import sqlite3
import sys
from types import TracebackType

from traitlets.config import Application

_FILE_FAULTS = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EROFS, errno.EACCES, errno.EPERM)
_DATABASE_FAULTS = ("SQLITE_FULL", "SQLITE_READONLY", "SQLITE_IOERR", "SQLITE_CANTOPEN", "SQLITE_BUSY")


def unusable(thing: str, cause: object) -> str:
    return f"{thing} cannot be used ({cause}): put that right and run the command again."


def sentence_for(error: OSError) -> str:
    if fault := storage_fault(error):
        return fault
    cause = error.strerror or error
    return f"{error.filename}: {cause}." if error.filename else f"{cause}."


def storage_fault(error: BaseException | None) -> str:
    """The sentence for an error that storage caused, at whatever remove. It is empty for any other."""
    while error is not None:
        if isinstance(error, OSError) and error.errno in _FILE_FAULTS:
            # Python names no file when a write fails.
            return unusable(error.filename or "The course's disk, or the temporary folder,", error.strerror)
        if isinstance(error, shutil.Error) and isinstance(error.args[0], list):
            _, target, cause = error.args[0][0]  # Copying a folder keeps only the text of each file's error.
            return unusable(target, cause.partition(":")[0])
        if isinstance(error, sqlite3.Error) and getattr(error, "sqlite_errorname", "").startswith(_DATABASE_FAULTS):
            return unusable("The gradebook", error)
        error = error.__cause__ or error.__context__
    return ""


class _Reporter(logging.Filter):
    """Says it once, in place of nbgrader's tracebacks and its guesses at the cause."""

    has_spoken = False

    def filter(self, record: logging.LogRecord) -> bool:
        if record.levelno < logging.WARNING:
            return True
        if self.has_spoken:
            return False
        if sentence := storage_fault(sys.exception()):
            record.msg, record.args, record.exc_info = sentence, (), None
            self.has_spoken = True
        return True

    def uncaught(self, kind: type[BaseException], error: BaseException, traceback: TracebackType | None) -> None:
        sentence = storage_fault(error)
        if not sentence:
            sys.__excepthook__(kind, error, traceback)
        elif not self.has_spoken:
            print(f"nbgrader: {sentence}", file=sys.stderr)


def _is_not_rollback_notice(record: logging.LogRecord) -> bool:
    """nbgrader logs a traceback for a failed commit, and then raises an error that says the same."""
    return not (record.module == "api" and storage_fault(sys.exception()))


_REPORTER = _Reporter()


def report_storage_faults() -> None:
    """For `nbgrader_config.py` to call. A Jupyter server that reads that file keeps its own way of reporting."""
    logging.getLogger("tornado.application").addFilter(_is_not_rollback_notice)
    if Application.initialized() and type(Application.instance()).__module__.startswith("nbgrader.apps."):
        Application.instance().log.addFilter(_REPORTER)
        sys.excepthook = _REPORTER.uncaught
