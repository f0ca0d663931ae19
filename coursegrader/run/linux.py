"""Confining a process on Linux, without root. Landlock limits its files; seccomp limits its system calls."""

import os

from landlockpy import AccessFS as Access
from landlockpy import Ruleset

from coursegrader.run.system_calls import CallFilter

_READ_FILE = Access.READ_FILE | Access.EXECUTE
_READ_FOLDER = _READ_FILE | Access.READ_DIR
_WRITE_FILE = Access.READ_FILE | Access.WRITE_FILE | Access.TRUNCATE
_MANAGE = Access.MAKE_REG | Access.MAKE_DIR | Access.REMOVE_FILE | Access.REMOVE_DIR | Access.REFER


class Landlock:
    """Prepared once, then entered by each student's process. Rights that the kernel does not know are left out."""

    def __init__(self, readable: list[str], allow_processes: bool) -> None:
        self.rights = {path: _READ_FOLDER if os.path.isdir(path) else _READ_FILE for path in readable}
        self.rights[os.devnull] = _WRITE_FILE
        if os.path.isdir("/proc/self"):
            self.rights["/proc/self"] = _READ_FOLDER
        self.calls = CallFilter(allow_processes)
        Ruleset().close()  # The first one looks for the C library, by starting a program.

    def enter(self, writable: str) -> None:
        with Ruleset() as rules:
            for path, rights in self.rights.items():
                rules.allow_path(path, rights)
            rules.allow_path(writable, _READ_FOLDER | _WRITE_FILE | _MANAGE)
            rules.restrict()
        self.calls.load()
