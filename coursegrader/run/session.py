"""A notebook's run. After a crash or a broken limit it starts again, and replays all but the culprit."""

from collections.abc import Callable
from typing import Any, TypeVar

from coursegrader.model.errors import Ungradable
from coursegrader.run.pool import Pool
from coursegrader.run.sandbox import Sandbox, Stopped
from helpers.checks.attempt import Attempt

MOST_STOPS = 40
T = TypeVar("T")


class Session:
    def __init__(self, pool: Pool, files: dict[str, bytes]) -> None:
        self.pool, self.files = pool, files
        self.sandbox: Sandbox | None = None
        self.history: list[dict[str, Any]] = []
        self.stops = 0

    def close(self) -> None:
        if sandbox := self.sandbox:
            self.sandbox = None
            sandbox.close()

    def run(self, source: str, is_test: bool, read: Callable[[dict[str, Any]], T]) -> T:
        """Run a cell and `read` the reply. Raises `Stopped`; the statements before the culprit still take effect."""
        request: dict[str, Any] = {"source": source, "is_test": is_test}
        try:
            return self._ask(request, read)
        except Stopped as stopped:
            request["barred"] = stopped.statement
            raise
        finally:
            self.history.append(request)

    def call(self, name: str, calls: list[list[Any]]) -> Attempt:
        return self._ask({"name": name, "calls": calls}, lambda reply: Attempt.unpack(reply["attempt"]))

    def _ask(self, request: dict[str, Any], read: Callable[[dict[str, Any]], T]) -> T:
        sandbox = self._running()
        try:
            reply = sandbox.ask(request)
            try:
                return read(reply)
            except (KeyError, TypeError, ValueError, AttributeError, OverflowError) as error:
                raise Stopped("crash", sandbox.statement) from error
        except Stopped:
            self._abandon()
            raise

    def _running(self) -> Sandbox:
        while self.sandbox is None:
            self.sandbox = Sandbox(self.pool, self.files)
            for request in self.history:
                try:
                    self.sandbox.ask(request)
                except Stopped:
                    self.history.remove(request)
                    self._abandon()
                    break
        return self.sandbox

    def _abandon(self) -> None:
        self.close()
        self.stops += 1
        if self.stops > MOST_STOPS:
            raise Ungradable(f"The notebook crashed or passed a limit more than {MOST_STOPS} times.")
