"""Outside the student's process: one request at a time, watched against the limits."""

import json
import os
import signal
from contextlib import suppress
from typing import Any

from coursegrader.model.errors import CourseError
from coursegrader.run.limits import Reason, Stopped
from coursegrader.run.pool import Pool
from coursegrader.run.scratch import Scratch
from coursegrader.run.terms import OnError
from coursegrader.run.watch import INTERVAL, Watch

_LONGEST_REPLY = 100_000_000

Message = dict[str, Any]


class Sandbox:
    """A student's process, in a scratch folder that holds their files."""

    def __init__(self, pool: Pool, files: dict[str, bytes]) -> None:
        self.pool = pool
        self.scratch = Scratch(pool.folder, pool.course, files, pool.limits)
        self.pid, self.channel = pool.start(self.scratch.root)
        self.received = bytearray()
        self.statement = 0
        self.has_hung_up = False
        # No student code has run yet, so a failure here is the grader's and must not become a score.
        with self.channel.makefile("rb") as lines:
            greeting = json.loads(lines.readline() or '{"error": "it ended at once"}')
        if "error" in greeting:
            self.channel.close()
            self.scratch.remove()
            raise CourseError(f"A process for student code could not be started: {greeting['error']}")
        self.watch = Watch(self.pid, greeting["memory"], self.scratch, pool.limits)
        self.channel.settimeout(INTERVAL)

    def end(self) -> bool:
        """End the process and all that it started; its folder stays. Whether the system had killed it already."""
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self.pid, signal.SIGKILL)
        self.channel.close()
        status = self.pool.reap(self.pid)
        return status == -signal.SIGKILL and self.has_hung_up

    def ask(self, request: Message) -> Message:
        self.statement = 0
        self.watch.restart_clock()
        # Where statements stand alone, each has the whole time, so that none is stopped for the slowness of others.
        self.fresh_starts = request["source"].count("\n") if request.get("on_error") == OnError.GO_ON else 0
        try:
            self._send(json.dumps(request).encode() + b"\n")
            return self._reply()
        except (ConnectionError, ValueError, TypeError, OverflowError, RecursionError) as error:
            self.has_hung_up = isinstance(error, ConnectionError)
            raise Stopped(Reason.CRASH, self.statement) from error

    def _reply(self) -> Message:
        while True:
            message = dict(json.loads(self._line()))
            if "stop" in message:
                raise Stopped(Reason(message["stop"]), self.statement)
            # Looking at once after hard work keeps the blame for it from falling on the next statement.
            if message.get("worked_hard") or self.watch.is_due:
                self._look()
            if "signal" in message:
                self._signal(*message["signal"])
            elif "statement" in message:
                self._begin(int(message["statement"]))
            else:
                return message

    def _begin(self, statement: int) -> None:
        self.statement = statement
        if self.fresh_starts:
            self.fresh_starts -= 1
            self.watch.restart_clock()

    def _signal(self, pid: int, number: int) -> None:
        """Confined code cannot send signals, so it asks for those with which a pool ends its workers."""
        if self.watch.is_member(pid):
            with suppress(OSError):
                os.kill(pid, number)

    def _send(self, data: bytes) -> None:
        while data:
            try:
                data = data[self.channel.send(data) :]
            except TimeoutError:
                self._look()

    def _line(self) -> bytearray:
        searched = 0
        while (end := self.received.find(b"\n", searched)) < 0:
            searched = len(self.received)
            if searched > _LONGEST_REPLY:
                raise Stopped(Reason.OUTPUT, self.statement)
            if searched and self.watch.is_due:
                self._look()
            try:
                chunk = self.channel.recv(1 << 16)
            except TimeoutError:
                self._look()
                continue
            if not chunk:
                raise ConnectionError
            self.received += chunk
        line = self.received[:end]
        del self.received[: end + 1]
        return line

    def _look(self) -> None:
        if reason := self.watch.look():
            raise Stopped(reason, self.statement)
