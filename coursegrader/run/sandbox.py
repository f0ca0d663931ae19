"""Outside the student's process: one request at a time, watched against the limits."""

import json
import os
import shutil
import tempfile
import time
from pathlib import Path
from typing import Any

import psutil

from coursegrader.model.errors import CourseError
from coursegrader.model.files import write_files
from coursegrader.run.pool import Pool

_WATCH_SECONDS = 0.1
_LONGEST_REPLY = 100_000_000


class Stopped(Exception):
    """The process passed a limit or died, in the given top-level statement of its cell."""

    def __init__(self, reason: str, statement: int) -> None:
        self.reason, self.statement = reason, statement


class Sandbox:
    """A student's process, in a scratch folder that holds their files."""

    def __init__(self, pool: Pool, files: dict[str, bytes]) -> None:
        self.pool, self.limits = pool, pool.limits
        self.scratch = Path(tempfile.mkdtemp(dir=pool.scratch_folders))
        write_files(self.scratch, files)
        self.given = len(files), sum(map(len, files.values()))
        pid, self.channel = pool.fork(self.scratch)
        self.received = bytearray()
        # No student code has run yet, so a failure here is the grader's and must not become a score.
        if not self.channel.recv(4096):
            raise CourseError("A process for student code could not be started or confined. Nothing more was graded.")
        self.process = psutil.Process(pid)
        self.memory_at_start = psutil.Process(pool.parent.pid).memory_info().rss
        self.channel.settimeout(_WATCH_SECONDS)

    def close(self) -> None:
        self.channel.close()
        self.pool.end(self.process.pid)
        shutil.rmtree(self.scratch, ignore_errors=True)

    def ask(self, request: dict[str, Any]) -> dict[str, Any]:
        self.statement = 0
        self.cpu_at_start: float | None = None
        self.idle, self.next_look = 0.0, time.monotonic() + _WATCH_SECONDS
        try:
            self._send(json.dumps(request).encode() + b"\n")
            while "statement" in (reply := dict(json.loads(self._line()))):
                self.statement = int(reply["statement"])
            if "stop" in reply:
                raise Stopped(str(reply["stop"]), self.statement)
            self._check_files()
        except (ConnectionError, psutil.Error, ValueError, TypeError, OverflowError, RecursionError) as error:
            raise Stopped("crash", self.statement) from error
        return reply

    def _send(self, data: bytes) -> None:
        while data:
            try:
                data = data[self.channel.send(data) :]
            except TimeoutError:
                self._watch()

    def _line(self) -> bytearray:
        searched = 0
        while (end := self.received.find(b"\n", searched)) < 0:
            searched = len(self.received)
            if searched > _LONGEST_REPLY:
                raise Stopped("output", self.statement)
            self._watch()
            try:
                chunk = self.channel.recv(1 << 18)
            except TimeoutError:
                continue
            if not chunk:
                raise ConnectionError
            self.received += chunk
        line = self.received[:end]
        del self.received[: end + 1]
        return line

    def _watch(self) -> None:
        """Time counts while the process computes or sleeps, but not while it waits for a busy machine."""
        if time.monotonic() < self.next_look:
            return
        self.next_look = time.monotonic() + _WATCH_SECONDS
        with self.process.oneshot():
            cpu, status = sum(self.process.cpu_times()[:2]), self.process.status()
            memory = self.process.memory_info().rss
        self.cpu_at_start = cpu if self.cpu_at_start is None else self.cpu_at_start
        if status == psutil.STATUS_ZOMBIE and self.idle > 1:
            raise ConnectionError
        if status not in (psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP):
            self.idle += _WATCH_SECONDS
        # Sleep is only sampled, and threads compute while the main one sleeps, so the two are not added.
        if max(cpu - self.cpu_at_start, self.idle) > self.limits.seconds:
            raise Stopped("time", self.statement)
        if memory - self.memory_at_start > self.limits.memory_mb * 2**20:
            raise Stopped("memory", self.statement)
        can_fork = self.limits.processes or not self.limits.confine
        if can_fork and len(self.process.children(recursive=True)) > self.limits.processes:
            raise Stopped("processes", self.statement)
        self._check_files()

    def _check_files(self) -> None:
        count, size = (-given for given in self.given)
        for folder, subfolders, files in os.walk(self.scratch):
            count += len(subfolders) + len(files)
            if count <= self.limits.files:
                size += sum(_size(os.path.join(folder, name)) for name in files)
            if count > self.limits.files or size >= self.limits.files_mb * 10**6:
                raise Stopped("files", self.statement)


def _size(path: str) -> int:
    try:
        return os.lstat(path).st_size
    except OSError:
        return 0
