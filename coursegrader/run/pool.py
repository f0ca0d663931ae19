"""The grader's handle on the warm parent."""

import json
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import threading
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path

import helpers
from coursegrader.model.errors import CourseError
from coursegrader.run.confine import check_support, library_paths
from coursegrader.run.limits import Limits

_PACKAGES = Path(helpers.__file__).resolve().parent.parent
_INHERITED = ("HOME", "LD_LIBRARY_PATH", "MPLCONFIGDIR", "XDG_CACHE_HOME", "OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE")
_ENVIRONMENT = {
    "PATH": f"{Path(sys.executable).parent}:/usr/bin:/bin",
    "LANG": "C.UTF-8",
    "PYTHONPATH": str(_PACKAGES),
    "PYTHONHASHSEED": "0",
    "NBGRADER_EXECUTION": "autograde",
    "OPENBLAS_NUM_THREADS": "1",
    "OMP_NUM_THREADS": "1",
    "MALLOC_ARENA_MAX": "2",
}


class Pool:
    """Starts and ends students' processes. `private` names paths that they must not be able to read."""

    def __init__(self, limits: Limits, data: Path, private: list[Path]) -> None:
        readable: list[Path] = []
        if limits.confine:
            check_support()
            own = (_PACKAGES / "helpers", _PACKAGES / "data", data)
            readable = library_paths() + [path.resolve() for path in own if path.exists()]
        for path in private:
            if exposed := [parent for parent in readable if path.resolve().is_relative_to(parent)]:
                raise CourseError(f"{path} lies inside {exposed[0]}, which student code may read. Move the course.")
        self.limits = limits
        self.folder = Path(tempfile.mkdtemp(prefix="grading-"))
        # Scratch folders lie two deep, like a problem set, so that ../../data is the course's data.
        self.scratch_folders = self.folder / "scratch"
        self.scratch_folders.mkdir()
        (self.folder / "data").symlink_to(data)
        self.turn = threading.Lock()
        self.control, theirs = socket.socketpair()
        settings = json.dumps({"limits": asdict(limits), "readable": list(map(str, readable))})
        inherited = {name: os.environ[name] for name in _INHERITED if name in os.environ}
        with theirs:
            self.parent = subprocess.Popen(
                [sys.executable, "-P", "-m", "coursegrader.run.warm", str(theirs.fileno()), settings],
                cwd=self.folder,
                env=_ENVIRONMENT | inherited | {"IPYTHONDIR": str(self.folder)},
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                pass_fds=[theirs.fileno()],
                start_new_session=True,
            )

    def fork(self, scratch: Path) -> tuple[int, socket.socket]:
        ours, theirs = socket.socketpair()
        with theirs:
            return self._ask({"scratch": str(scratch)}, [theirs.fileno()]), ours

    def end(self, pid: int) -> None:
        self._ask({"end": pid}, [])

    def _ask(self, request: dict[str, object], sockets: list[int]) -> int:
        with self.turn:
            try:
                socket.send_fds(self.control, [json.dumps(request).encode()], sockets)
                return int(self.control.recv(32))
            except (OSError, ValueError) as error:
                raise CourseError("The process that runs notebooks has ended. Run the command again.") from error

    def close(self) -> None:
        """Hang up. The warm parent then ends its children, as it does if the grader is killed."""
        with suppress(OSError):
            self.control.shutdown(socket.SHUT_RDWR)
        self.parent.wait()
        self.control.close()
        shutil.rmtree(self.folder, ignore_errors=True)
