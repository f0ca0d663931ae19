"""The warm parent: it loads the libraries once and forks a process for each notebook.

A fork inherits its parent's memory, so this program is started afresh and is never sent a solution, a test or a
submission. Each child talks to the grader over a socket of its own.
"""

import ctypes
import gc
import importlib
import json
import os
import pkgutil
import random
import resource
import shutil
import signal
import socket
import sys
import tempfile
from contextlib import suppress
from typing import Any, NoReturn

import numpy as np
import psutil

import helpers
from coursegrader.run.confine import Confinement
from coursegrader.run.limits import Limits
from coursegrader.run.shell import Shell

_PR_SET_PDEATHSIG = 1
_OPEN_FILES = 512
_WARM_UP = """
from scipy import integrate, optimize, special, stats
from helpers import datasets, style
datasets.wall_punches(), datasets.taxi_waits(), datasets.taxi_waits(all_hours=True), datasets.bem_participants()
style.use_style()
ax = style.axes("0123456789 abcdefghijklmnopqrstuvwxyz", "(%)")
ax.hist(stats.norm.ppf([0.1, 0.5]), label="a"), ax.plot([0, 1]), ax.legend()
"""


def main(control: socket.socket, settings: dict[str, Any]) -> None:
    limits = Limits(**settings["limits"])
    shell = Shell.start()
    for module in pkgutil.walk_packages(helpers.__path__, "helpers."):
        importlib.import_module(module.name)
    _warm_up(shell)
    confinement = Confinement(settings["readable"], limits.processes > 0) if limits.confine else None
    gc.freeze()

    children: set[int] = set()
    try:
        while True:
            message, sockets, _, _ = socket.recv_fds(control, 8192, 1)
            if not message:
                return
            request = json.loads(message)
            if "end" in request:
                children.remove(pid := request["end"])
                _end(pid)
            elif (pid := os.fork()) == 0:
                control.close()
                _serve(shell, sockets[0], request["scratch"], limits, confinement)
            else:
                children.add(pid)
                os.close(sockets[0])
            control.send(str(pid).encode())
    finally:
        for pid in children:
            _end(pid)
        shutil.rmtree(os.getcwd(), ignore_errors=True)


def _warm_up(shell: Shell) -> None:
    """Fill the libraries' caches, then put back all that a notebook could notice."""
    import matplotlib

    names = set(shell.user_ns)
    with matplotlib.rc_context():
        shell.run(_WARM_UP)
    for name in set(shell.user_ns) - names:
        del shell.user_ns[name]


def _end(pid: int) -> None:
    os.kill(pid, signal.SIGKILL)
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(pid, signal.SIGKILL)
    os.waitpid(pid, 0)


def _serve(shell: Shell, channel: int, scratch: str, limits: Limits, confinement: Confinement | None) -> NoReturn:
    """Become a student's process, and answer the grader's requests until it hangs up."""
    try:
        me, requests, replies = os.getpid(), open(channel, "rb"), open(channel, "wb", closefd=False)  # noqa: SIM115
        encode = json.JSONEncoder().encode

        def report(message: dict[str, Any]) -> None:
            if os.getpid() != me:  # A fork of the student's has wandered back here.
                os._exit(0)
            replies.write(encode(message).encode() + b"\n")
            replies.flush()

        def stop(reason: str) -> NoReturn:
            report({"stop": reason})
            os._exit(0)

        _move_in(scratch, limits)
        if confinement:
            confinement.enter(scratch)
        shell.report, shell.stop, shell.most_printed = report, stop, limits.output_mb * 1e6
        report({"ready": True})
        for line in requests:
            request = json.loads(line)
            report(shell.call(**request) if "calls" in request else shell.run(**request))
    finally:
        os._exit(1)


def _move_in(scratch: str, limits: Limits) -> None:
    os.setsid()
    os.dup2(1, 2)  # From the grader's log to the null device.
    os.chdir(scratch)
    os.environ["HOME"] = os.environ["TMPDIR"] = tempfile.tempdir = scratch
    sys.path.append(scratch)  # Last, so that the student's modules import but shadow nothing.
    ceilings = {resource.RLIMIT_FSIZE: limits.files_mb * 10**6, resource.RLIMIT_NOFILE: _OPEN_FILES}
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
        ceilings[resource.RLIMIT_AS] = psutil.Process().memory_info().vms + limits.memory_mb * 2**20
    for kind, ceiling in (ceilings | {resource.RLIMIT_CORE: 0}).items():
        resource.setrlimit(kind, (ceiling, ceiling))
    # Unseeded generators start alike on every run, so that grading twice gives the same scores.
    random.seed(0)
    np.random.seed(0)
    np.random.bit_generator.randbits = random.Random(0).getrandbits  # type: ignore[attr-defined]


if __name__ == "__main__":
    with suppress(ConnectionError):
        main(socket.socket(fileno=int(sys.argv[1])), json.loads(sys.argv[2]))
