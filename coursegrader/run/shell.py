"""Inside the student's process: running cells a statement at a time, and trying answers."""

import ast
import errno
import sys
import traceback
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NoReturn, Self

import matplotlib.pyplot as plt

from coursegrader.run.kernel import Kernel
from coursegrader.run.lacks import Lacks, imports_a_library
from coursegrader.run.limits import Reason
from coursegrader.run.outputs import Stream
from coursegrader.run.terms import Kind, Lack, OnError
from helpers.checks.attempt import Call, Printout, attempt
from helpers.checks.statements import one_by_one, without_timing


class Shell(Kernel):
    report: Callable[[dict[str, Any]], None]
    stop: Callable[[Reason], NoReturn]
    lacks: Lacks
    last_error: BaseException | None = None

    @classmethod
    def start(cls) -> Self:
        shell = super().start()
        shell.lacks = Lacks()
        shell.report = lambda message: None
        return shell

    def rehearse(self, source: str, function: str, calls: list[Call]) -> None:
        """Run a cell and try its function, to fill the libraries' caches, and then be as if none had run."""
        names = dict(self.user_ns)
        self.run(source, OnError.GO_ON)
        self.call(function, calls)
        self.go_back_to(names)
        self.lacks = Lacks()

    def connect(self, report: Callable[[dict], None], stop: Callable[[Reason], NoReturn], most_printed: int) -> None:
        self.report = report
        self.stop = stop
        self.outputs.most_printed = most_printed
        self.outputs.on_flood = lambda: stop(Reason.OUTPUT)
        sys.stdout = Stream(self.outputs, "stdout", 1)
        sys.stderr = Stream(self.outputs, "stderr", 2)

    def run(self, source: str, on_error: OnError, is_given: bool = False, barred: Sequence[int] = ()) -> dict[str, Any]:
        """Run a cell, but for the `barred` statements, which were stopped in an earlier try."""
        self.outputs.clear()
        self.on_error = on_error
        self.is_given = is_given
        self.barred = barred
        self.statement = 0
        self.lack: Lack | None = None
        self.failing_lines: list[int] = []
        if on_error == OnError.FAIL_TEST:
            with _warnings_unprinted():
                result = self.in_loop(self._run_and_show(source))
        else:
            result = self.in_loop(self._run_and_show(without_timing(source)))
        return {
            "outputs": self.outputs.kept,
            "finished": result.success,
            "lack": self.lack and vars(self.lack),
            "failing_lines": self.failing_lines,
        }

    def call(self, name: str, calls: list[Call]) -> dict[str, Any]:
        self.outputs.clear()
        count = self.outputs.count
        errors: list[BaseException] = []

        class Counted(Printout):
            def write(self, text: str) -> int:
                count(text)
                return super().write(text)

        def on_error(error: BaseException) -> None:
            self._stop_if_past_limit(error)
            errors.append(error)

        async def try_answer() -> dict[str, Any]:
            return attempt(self.user_ns, name, calls, Counted, on_error).pack()

        figures = set(plt.get_fignums())
        tried = self.in_loop(try_answer())
        for number in set(plt.get_fignums()) - figures:  # The next cell would show them, and so the hidden cases.
            plt.close(number)
        lack = self.lacks.explain(errors[0]) if errors else None
        lack = lack or self.lacks.behind({name})
        return {"attempt": tried, "lack": lack and vars(lack)}

    async def _run_and_show(self, source: str) -> Any:
        result = await self.execute(source)
        if plt.get_fignums() and not self._begin_statement():  # Drawing the figures can be stopped too.
            plt.close("all")
        self.events.trigger("post_execute")
        self.events.trigger("post_run_cell", result)
        return result

    async def run_ast_nodes(
        self,
        nodelist: list[ast.stmt],
        cell_name: str,
        interactivity: str = "last_expr",
        compiler: Any = compile,
        result: Any = None,
    ) -> bool:
        """Run a cell's statements, or those under a magic such as %%capture. True if one of them ended it."""
        statements = list(one_by_one(nodelist))
        for statement in statements:
            if not self._begin_statement():
                self.lacks.note(statement, Lack(Kind.OWN))
                if self.on_error == OnError.FAIL_TEST:
                    return True
                continue
            shown = interactivity if statement is statements[-1] or interactivity == "all" else "none"
            if not await super().run_ast_nodes([statement], cell_name, shown, compiler, result):
                self.lacks.note(statement, None)
            elif not self._goes_on_after(statement, cell_name):
                return True
            elif result:
                result.error_before_exec = result.error_in_exec = None
        return False

    def _begin_statement(self) -> bool:
        """Tell the grader what to blame from now on. False if it has been blamed before."""
        number = self.statement
        self.statement += 1
        if number in self.barred:
            return False
        if number:
            self.report({"statement": number})
        return True

    def _goes_on_after(self, failed: ast.stmt, cell_name: str) -> bool:
        error = self.last_error or RuntimeError()
        self.lack = self.lacks.explain(error, failed)
        if self.is_given and imports_a_library(failed) and self.lack in (None, Lack(Kind.OWN)):
            self.lack = Lack(Kind.BROKEN_IMPORT, ast.unparse(failed))
        if self.lack:
            self.lacks.note(failed, self.lack)
        frames = traceback.walk_tb(error.__traceback__)
        self.failing_lines = [line for frame, line in frames if frame.f_code.co_filename == cell_name]
        if self.on_error == OnError.GO_ON_IF_OUTSIDE:
            return self.lack is not None
        return self.on_error == OnError.GO_ON

    def _stop_if_past_limit(self, error: BaseException) -> None:
        if isinstance(error, MemoryError):
            self.stop(Reason.MEMORY)
        if isinstance(error, OSError) and error.errno in (errno.EFBIG, errno.EMFILE):
            self.stop(Reason.FILES)

    def showtraceback(self, *args: Any, **kwargs: Any) -> None:
        self.last_error = sys.exception() or RuntimeError("The cell failed.")
        self._stop_if_past_limit(self.last_error)
        self.outputs.error(self.last_error)

    showsyntaxerror = showindentationerror = showtraceback


@contextmanager
def _warnings_unprinted() -> Iterator[None]:
    """A warning on stderr would fail a test. The filters stay, so that a test can still record or raise one."""
    printing = warnings.showwarning
    warnings.showwarning = lambda *args, **kwargs: None
    try:
        yield
    finally:
        warnings.showwarning = printing
