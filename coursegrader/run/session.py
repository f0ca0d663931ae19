"""A notebook's run. After a crash or a broken limit it starts again, and replays all but the culprit."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, TypeVar

import msgspec

from coursegrader.model.errors import Ungradable
from coursegrader.run.attempts import read_attempt
from coursegrader.run.limits import Reason, Stopped
from coursegrader.run.pool import Pool
from coursegrader.run.sandbox import Message, Sandbox
from coursegrader.run.terms import Lack, OnError
from helpers.checks.attempt import Attempt, Call

MOST_STOPS = 40
T = TypeVar("T")
Outputs = list[dict[str, Any]]


@dataclass
class Ran:
    """What a cell did, by the word of the student's process."""

    outputs: Outputs = field(default_factory=list)
    finished: bool = False
    lack: Lack | None = None
    failing_lines: list[int] = field(default_factory=list)
    """The lines of the cell that its last error passed through, outermost first."""


class Session:
    """`clean` makes outputs safe to keep. `modules` names files that replace loaded modules of the same names."""

    def __init__(
        self, pool: Pool, files: dict[str, bytes], modules: list[str], clean: Callable[[Outputs], Outputs]
    ) -> None:
        self.pool = pool
        self.files = files
        self.clean = clean
        self.sandbox: Sandbox | None = None
        self.history: list[Message] = [{"unload": modules}] if modules else []
        self.stops = 0
        self.was_killed = False
        """Whether the system killed a process, as it does when it runs out of memory."""

    def close(self) -> None:
        if sandbox := self.sandbox:
            self.sandbox = None
            self.was_killed |= sandbox.end()
            sandbox.scratch.remove()

    def finish(self) -> dict[str, bytes]:
        """End the run. The files beside the notebook, as it left them."""
        sandbox = self.sandbox or self._running()
        self.sandbox = None
        sandbox.end()
        files = sandbox.scratch.files()
        sandbox.scratch.remove()
        return self.files if files is None else files

    def has_written(self) -> bool:
        """Whether the files beside the notebook may differ from those that it began with."""
        return self.sandbox is None or self.sandbox.scratch.has_changed()

    def run(self, source: str, on_error: OnError, is_given: bool = False) -> tuple[Ran, list[Reason]]:
        """Run a cell. Each statement that is stopped is left out, and gives a reason."""
        request: Message = {"source": source, "on_error": on_error, "is_given": is_given, "barred": []}
        reasons: list[Reason] = []
        while True:
            try:
                ran = self._ask(request, self._read_ran)
            except Stopped as stopped:
                reasons.append(stopped.reason)
                if not _bar(request, stopped):
                    return Ran(), reasons
            else:
                self.history.append(request)
                return ran, reasons

    def call(self, name: str, calls: list[Call]) -> tuple[Attempt, Lack | None]:
        """Try an answer on some arguments. Raises `Stopped`."""
        return self._ask({"name": name, "calls": calls}, _read_attempt)

    def _read_ran(self, reply: Message) -> Ran:
        ran = msgspec.convert(reply, Ran)
        ran.outputs = self.clean(ran.outputs)
        return ran

    def _ask(self, request: Message, read: Callable[[Message], T]) -> T:
        sandbox = self._running()
        try:
            reply = sandbox.ask(request)
            try:
                return read(reply)
            except (KeyError, TypeError, ValueError, AttributeError, OverflowError, msgspec.MsgspecError) as error:
                raise Stopped(Reason.CRASH, sandbox.statement) from error
        except Stopped:
            self._abandon()
            raise

    def _running(self) -> Sandbox:
        while self.sandbox is None:
            self.sandbox = Sandbox(self.pool, self.files)
            for request in self.history:
                try:
                    self.sandbox.ask(request)
                except Stopped as stopped:
                    if not _bar(request, stopped):
                        self.history.remove(request)
                    self._abandon()
                    break
        return self.sandbox

    def _abandon(self) -> None:
        self.close()
        self.stops += 1
        if self.stops > MOST_STOPS:
            raise Ungradable(f"The notebook crashed or passed a limit more than {MOST_STOPS} times.")


def _read_attempt(reply: Message) -> tuple[Attempt, Lack | None]:
    lack = msgspec.convert(reply["lack"], Lack) if reply["lack"] else None
    return read_attempt(reply["attempt"]), lack


def _bar(request: Message, stopped: Stopped) -> bool:
    """Leave the stopped statement out from now on. False if that was tried, and did not help."""
    if "barred" not in request or stopped.statement in request["barred"]:
        return False
    request["barred"].append(stopped.statement)
    return True
