"""Confining a process on macOS, through the system's sandbox."""

import os

import nono_py
from nono_py import AccessMode

# These follow nono's own rules, and the last rule that matches wins. Left alone, nono lets code look up host names
# and talk to the system's services, one of which opens programs outside the sandbox.
_RULES = (
    "(deny network-outbound)",
    "(deny mach-lookup)",
    '(allow mach-lookup (global-name "com.apple.system.opendirectoryd.libinfo"))',
    "(allow ipc-posix-sem*)",
    "(allow file-read-metadata)",
)


class Seatbelt:
    def __init__(self, readable: list[str], allow_processes: bool) -> None:
        self.rights = nono_py.CapabilitySet()
        for path in readable:
            if os.path.isdir(path):
                self.rights.allow_path(path, AccessMode.READ)
            else:
                self.rights.allow_file(path, AccessMode.READ)
        self.rights.allow_file(os.devnull, AccessMode.READ_WRITE)
        self.rights.block_network()
        for rule in _RULES:
            self.rights.platform_rule(rule)
        if not allow_processes:
            self.rights.platform_rule("(deny process-fork)")

    def enter(self, writable: str) -> None:
        self.rights.allow_path(writable, AccessMode.READ_WRITE)
        nono_py.apply(self.rights)
