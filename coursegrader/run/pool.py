"""The grader's handle on the parent of the students' processes."""

import errno
import json
import os
import shutil
import site
import socket
import subprocess
import sys
import tempfile
import threading
from contextlib import suppress
from dataclasses import fields
from pathlib import Path

from coursegrader.model.course import Course
from coursegrader.model.errors import CourseError
from coursegrader.model.settings import Grading
from coursegrader.run.confine import check_support
from coursegrader.run.libraries import imports_of, require_packages
from coursegrader.run.limits import Limits
from coursegrader.run.readable import readable_paths
from coursegrader.run.scratch import is_temporary_disk_full
from coursegrader.run.terms import Terms

_HERE = Path(__file__).absolute().parent
_PRIVATE_STEPS = ("source", "submitted", "autograded")
_INHERITED = ("HOME", "LD_LIBRARY_PATH", "MPLCONFIGDIR", "XDG_CACHE_HOME", "OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE")
_ENVIRONMENT = {
    "PATH": f"{Path(sys.executable).parent}:/usr/bin:/bin",
    "LANG": "C.UTF-8",
    "USER": "student",
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
    "NBGRADER_EXECUTION": "autograde",
    "OPENBLAS_NUM_THREADS": "1",
    "OMP_NUM_THREADS": "1",
    "LOKY_MAX_CPU_COUNT": "2",
    "MALLOC_ARENA_MAX": "2",
    # Or else each of NumPy's temporary arrays is given back to the system, and the next one's pages are cleared anew.
    "MALLOC_MMAP_THRESHOLD_": str(16 * 2**20),
    "MALLOC_TRIM_THRESHOLD_": str(32 * 2**20),
    # Without these, an install would wait long for a network that is not there.
    "PIP_NO_INDEX": "1",
    "UV_OFFLINE": "1",
}


class Pool:
    """Starts and reaps the processes in which an assignment's notebooks run."""

    def __init__(self, course: Course, assignment: str, settings: Grading) -> None:
        self.limits = Limits(**{limit.name: getattr(settings, limit.name) for limit in fields(Limits)})
        check_support(self.limits.confine)
        require_packages(course.settings.packages)
        if is_temporary_disk_full():
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        readable = []
        if self.limits.confine:
            private = [course.root, *(course.folder(step, ".") for step in _PRIVATE_STEPS)]
            readable = readable_paths(course.shared, [*private, Path(tempfile.gettempdir())])
        self.folder = Path(tempfile.mkdtemp(prefix="grading-")).resolve()
        self.course = self.folder / "course"
        self.course_modules = {Path(name).stem for name in course.settings.code}
        startup = self._startup_folder()
        Terms(
            limits=self.limits,
            readable=[str(path) for path in (*readable, self.course, startup)],
            course=str(self.course),
            import_path=self._link_course(course),
            preload=course.settings.preload,
            imports=imports_of(course.folder("source", assignment)),
        ).save(self.folder)
        self.turn = threading.Lock()
        self.control, theirs = socket.socketpair()
        with theirs:
            self.parent = subprocess.Popen(
                [sys.executable, "-P", "-m", "coursegrader.run.parent", str(theirs.fileno())],
                cwd=self.folder,
                env=self._environment(startup),
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                pass_fds=[theirs.fileno()],
                start_new_session=True,
            )

    def _environment(self, startup: Path) -> dict[str, str]:
        import_path = [str(startup)]
        grader = str(_HERE.parent.parent)
        if grader not in (*site.getsitepackages(), site.getusersitepackages()):
            import_path.append(grader)
        environment = _ENVIRONMENT | {name: os.environ[name] for name in _INHERITED if name in os.environ}
        return environment | {
            "PYTHONPATH": os.pathsep.join(import_path),
            "PYTHONUSERBASE": site.getuserbase(),
            "IPYTHONDIR": str(self.folder),
            "TMPDIR": str(self.folder),
        }

    def _startup_folder(self) -> Path:
        folder = self.folder / "startup"
        folder.mkdir()
        if self.limits.confine and sys.platform == "linux":
            shutil.copy(_HERE / "sitecustomize.py", folder)
        return folder

    def _link_course(self, course: Course) -> list[str]:
        """Lay out the course's code and data, and nothing else of it. The folders to import from."""
        self.course.mkdir()
        for path in sorted(course.shared):
            link = self.course / _place_in(course, path)
            if not link.exists():
                link.parent.mkdir(parents=True, exist_ok=True)
                link.symlink_to(path.resolve())
        code = [self.course / _place_in(course, course.root / name) for name in course.settings.code]
        return list(dict.fromkeys(str(path.parent) for path in code))

    def start(self, scratch: Path) -> tuple[int, socket.socket]:
        """A new process's id, and the socket on which it answers."""
        ours, theirs = socket.socketpair()
        with theirs:
            return self._ask({"scratch": str(scratch)}, [theirs.fileno()]), ours

    def reap(self, pid: int) -> int:
        """The process's exit status, or minus the signal that ended it."""
        return self._ask({"reap": pid}, [])

    def _ask(self, request: dict[str, object], sockets: list[int]) -> int:
        with self.turn:
            try:
                socket.send_fds(self.control, [json.dumps(request).encode()], sockets)
                return int(self.control.recv(32))
            except (OSError, ValueError) as error:
                raise CourseError("The process that runs notebooks has ended. Run the command again.") from error

    def close(self) -> None:
        """Hang up. The parent then ends its children, as it does if the grader is killed."""
        with suppress(OSError):
            self.control.shutdown(socket.SHUT_RDWR)
        self.parent.wait()
        self.control.close()
        shutil.rmtree(self.folder, ignore_errors=True)


def _place_in(course: Course, path: Path) -> str:
    """A shared path relative to the course; one from outside it stands at the top."""
    relative = Path(os.path.relpath(path, course.root))
    return path.name if os.pardir in relative.parts else str(relative)
