"""The parent of the students' processes. It is warm, having loaded the libraries once, unless forking is off.

A fork inherits its parent's memory, so this program is started afresh and is never sent a solution, a test or a
submission. Each child talks to the grader over a socket of its own.
"""

import gc
import json
import os
import shutil
import signal
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from coursegrader.run.terms import Terms

Start = Callable[[int, str], int]
"""Given a socket and a scratch folder, start a student's process and return its id."""


def serve(control: socket.socket, start: Start) -> None:
    children: set[int] = set()
    try:
        while True:
            message, sockets, _, _ = socket.recv_fds(control, 8192, 1)
            if not message:
                return
            request = json.loads(message)
            if "reap" in request:
                children.remove(request["reap"])
                reply = _end(request["reap"])
            else:
                reply = start(sockets[0], request["scratch"])
                children.add(reply)
                os.close(sockets[0])
            control.send(str(reply).encode())
    finally:
        for pid in children:
            _end(pid)


def _forking(control: socket.socket, terms: Terms) -> Start:
    gc.disable()  # Loading makes little garbage, and a collection in a child would copy all that it looks at.
    from coursegrader.run.student import StudentProcess

    process = StudentProcess(terms)
    gc.freeze()
    gc.enable()

    def fork(channel: int, scratch: str) -> int:
        pid = os.fork()
        if pid == 0:
            control.close()
            process.serve(channel, scratch)
        return pid

    return fork


def _spawn(channel: int, scratch: str) -> int:
    os.set_inheritable(channel, True)
    command = [sys.executable, "-P", "-m", "coursegrader.run.student", str(channel), scratch]
    return os.posix_spawn(sys.executable, command, os.environ)


def _end(pid: int) -> int:
    for kill in (os.kill, os.killpg):
        with suppress(ProcessLookupError, PermissionError):
            kill(pid, signal.SIGKILL)
    return os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])


def main() -> None:
    control = socket.socket(fileno=int(sys.argv[1]))
    control.set_inheritable(False)
    folder = Path.cwd()
    terms = Terms.load(folder)
    try:
        with suppress(ConnectionError):
            serve(control, _forking(control, terms) if terms.limits.fork else _spawn)
    finally:
        shutil.rmtree(folder, ignore_errors=True)
    os._exit(0)  # Unloading the libraries would keep the grader waiting.


if __name__ == "__main__":
    main()
