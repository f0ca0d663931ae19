"""A student's process: it moves into its folder, is confined, and answers the grader until that hangs up."""

import ctypes
import errno
import json
import multiprocessing
import multiprocessing.heap
import os
import random
import resource
import signal
import site
import sys
import tempfile
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import Any, NoReturn

import numpy as np
import psutil

import helpers
from coursegrader.run import confine
from coursegrader.run.limits import LOWEST_PRIORITY, Reason
from coursegrader.run.loading import PreloadError, load, unload
from coursegrader.run.scratch import HOME, WORK
from coursegrader.run.terms import Terms

_PR_SET_PDEATHSIG = 1
_OPEN_FILES = 1024
_HARD_WORK_SECONDS = 0.02
_SPARE_TASKS = 512
_NEW_PROCESS_EVENTS = frozenset({"os.fork", "os.posix_spawn", "os.system", "os.exec", "subprocess.Popen"})


class Channel:
    """The line to the grader. Processes that the student's code starts do not have it."""

    def __init__(self, descriptor: int) -> None:
        os.set_inheritable(descriptor, False)
        os.register_at_fork(after_in_child=self._let_go)
        self.requests = open(descriptor, "rb", closefd=False)  # noqa: SIM115
        self.descriptor = descriptor
        self.is_ours = True
        self.turn = threading.RLock()
        self.encode = json.JSONEncoder().encode
        self.cpu = time.process_time()
        self.has_started_process = False

    def report(self, message: dict[str, Any]) -> None:
        if not self.is_ours:  # A fork of the student's has wandered back here.
            os._exit(0)
        before, self.cpu = self.cpu, time.process_time()
        worked_hard = self.has_started_process or self.cpu - before > _HARD_WORK_SECONDS
        self.has_started_process = False
        line = self.encode(message | {"worked_hard": worked_hard}).encode() + b"\n"
        with self.turn:
            while line:
                line = line[os.write(self.descriptor, line) :]

    def stop(self, reason: Reason) -> NoReturn:
        self.report({"stop": reason})
        os._exit(0)

    def kill(self, pid: int, number: int) -> None:
        """Stands in for `os.kill`, which confinement denies. The grader checks the process for itself."""
        if not self.is_ours or os.getpgid(pid) != os.getpgrp():
            raise PermissionError(errno.EPERM, os.strerror(errno.EPERM))
        if pid == os.getpid() and number and signal.getsignal(number) == signal.SIG_DFL:
            os._exit(1)  # At once, or a later statement would get the blame.
        self.report({"signal": [pid, int(number)]})

    def _let_go(self) -> None:
        if self.is_ours:
            self.is_ours = False
            os.close(self.descriptor)


def _notice_new_processes(channel: Channel) -> None:
    """Processes that multiply would leave the grader no time in which to count and stop them."""

    # Python calls this at every `id()`, and a method would take several times as long.
    def notice(event: str, arguments: tuple[Any, ...]) -> None:
        if event in _NEW_PROCESS_EVENTS:
            channel.has_started_process = True
            with suppress(OSError):
                os.setpriority(os.PRIO_PROCESS, 0, LOWEST_PRIORITY)

    sys.addaudithook(notice)


class StudentProcess:
    """Made before any student is known. It serves one, or is forked for each."""

    def __init__(self, terms: Terms) -> None:
        self.limits = terms.limits
        self.error = ""
        try:
            self.shell = load(terms)
        except PreloadError as error:
            self.error = str(error)
        self.confinement = None
        if self.limits.confine:
            self.confinement = confine.prepare(terms.readable, self.limits.processes > 0)
        self.memory = psutil.Process().memory_info()
        self.ceilings = self._ceilings()
        self.libc = ctypes.CDLL(None)

    def serve(self, descriptor: int, scratch: str) -> NoReturn:
        try:
            channel = Channel(descriptor)
            try:
                self._move_in(Path(scratch), channel)
            except Exception as error:
                self.error = self.error or f"{error!r}."
            if self.error:
                channel.report({"error": self.error})
            else:
                channel.report({"memory": self.memory.rss})
                self._answer(channel)
        finally:
            os._exit(1)

    def _answer(self, channel: Channel) -> None:
        self.shell.connect(channel.report, channel.stop, self.limits.output_mb * 10**6)
        for line in channel.requests:
            request = json.loads(line)
            if "unload" in request:
                unload(request["unload"])
                channel.report({})
            elif "calls" in request:
                channel.report(self.shell.call(**request))
            else:
                channel.report(self.shell.run(**request))

    def _move_in(self, scratch: Path, channel: Channel) -> None:
        os.setsid()
        os.dup2(1, 2)  # From the grader's log to the null device.
        os.chdir(scratch / WORK)
        tempfile.tempdir = str(scratch / HOME)
        for name in ("HOME", "TMPDIR", "JOBLIB_TEMP_FOLDER"):
            os.environ[name] = tempfile.tempdir
        if sys.platform == "linux":
            self.libc.prctl(_PR_SET_PDEATHSIG, ctypes.c_ulong(signal.SIGKILL))
        for kind, ceiling in self.ceilings.items():
            resource.setrlimit(kind, (ceiling, ceiling))
        if self.confinement:
            self.confinement.enter(str(scratch))
        os.kill = channel.kill
        _notice_new_processes(channel)
        sys.dont_write_bytecode = True
        _set_import_path()
        _seed_generators()
        # Only a forked worker can find a function that a notebook defines.
        multiprocessing.set_start_method("fork", force=True)
        multiprocessing.heap.Arena._dir_candidates = []  # type: ignore[attr-defined]

    def _ceilings(self) -> dict[int, int]:
        wanted = {
            resource.RLIMIT_FSIZE: self.limits.files_mb * 10**6,
            resource.RLIMIT_NOFILE: _OPEN_FILES,
            resource.RLIMIT_CORE: 0,
        }
        if sys.platform == "linux":
            # The grader counts processes only now and then. This bounds what can start in between.
            tasks = Path("/proc/loadavg").read_text("ascii").split()[3].partition("/")[2]
            wanted[resource.RLIMIT_NPROC] = int(tasks) + _SPARE_TASKS + 8 * self.limits.processes
        if sys.platform == "linux" and self.limits.fork:
            wanted[resource.RLIMIT_AS] = self.memory.vms + self.limits.memory_mb * 2**20
        for kind, ceiling in wanted.items():
            most = resource.getrlimit(kind)[1]
            if most != resource.RLIM_INFINITY:
                wanted[kind] = min(ceiling, most)
        return wanted


def _set_import_path() -> None:
    # Python lists the folders on its path, as when it explains an ImportError, and fails on one that is denied.
    sys.path[:] = filter(_can_list, sys.path)
    # As in Jupyter, the notebook's folder comes after the standard library and before other packages.
    packages = {*site.getsitepackages(), site.getusersitepackages(), str(helpers.INSTALLED.parent)}
    places = [place for place, path in enumerate(sys.path) if path in packages]
    sys.path.insert(min(places, default=0), "")


def _can_list(path: str) -> bool:
    try:
        os.scandir(path).close()
    except OSError:
        return False
    return True


def _seed_generators() -> None:
    """Unseeded generators start alike on every run, so that grading twice gives the same scores."""
    random.seed(0)
    np.random.seed(0)
    entropy = random.Random(0)
    np.random.bit_generator.randbits = entropy.getrandbits  # type: ignore[attr-defined]
    # A pool's workers must still differ from each other.
    os.register_at_fork(after_in_parent=entropy.random, after_in_child=lambda: entropy.seed(entropy.random()))


if __name__ == "__main__":
    StudentProcess(Terms.load(Path.cwd())).serve(int(sys.argv[1]), sys.argv[2])
