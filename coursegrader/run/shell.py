"""Inside the student's process: an IPython shell that gathers a cell's outputs as a notebook would."""

import base64
import errno
import io
import subprocess
import sys
import threading
import time
import traceback
import warnings
from collections.abc import Callable
from contextlib import nullcontext
from typing import Any, NoReturn

import matplotlib.pyplot as plt
from IPython.core.displayhook import DisplayHook
from IPython.core.displaypub import DisplayPublisher
from IPython.core.formatters import DisplayFormatter
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.text import SList
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from traitlets.config import Config

from helpers.checks.attempt import Printout, attempt
from helpers.widgets import quick_png

KEPT_TEXT = 100_000
KEPT_DISPLAYS = 50
_FIGURE_DPI = 80


class _Stream(io.TextIOBase):
    encoding = "utf-8"

    def __init__(self, shell: "Shell", name: str) -> None:
        self.shell, self.name = shell, name

    def write(self, text: str) -> int:
        self.shell.count_printed(text)
        outputs, room = self.shell.outputs, KEPT_TEXT - self.shell.printed + len(text)
        # One character of stderr is kept in any case, since it fails an ordinary test.
        if text and (room > 0 or (self.name == "stderr" and outputs[-1].get("name") != "stderr")):
            if not outputs or outputs[-1].get("name") != self.name:
                outputs.append({"output_type": "stream", "name": self.name, "text": ""})
            outputs[-1]["text"] += text if len(text) < room else text[: max(room, 0)] + "\n[Output cut short.]\n"
        return len(text)


class _Formatter(DisplayFormatter):
    def format(self, obj: Any, include: Any = None, exclude: Any = None) -> tuple[dict, dict]:
        if not isinstance(obj, Figure):
            return super().format(obj, include, exclude)
        # IPython would draw it twice, at a print resolution, and compress it hard.
        obj.set_dpi(_FIGURE_DPI)
        canvas = obj.canvas if isinstance(obj.canvas, FigureCanvasAgg) else FigureCanvasAgg(obj)
        try:
            canvas.draw()
        except ValueError as error:  # Such as a label that is not valid mathtext.
            return {"text/plain": f"{obj!r} cannot be drawn: {error}"}, {}
        return {"image/png": quick_png(canvas), "text/plain": repr(obj)}, {}


class _Publisher(DisplayPublisher):
    def publish(self, data: dict, *args: Any, **kwargs: Any) -> None:
        Shell.instance().show("display_data", data)

    def clear_output(self, wait: bool = False) -> None:
        pass


class _ResultHook(DisplayHook):
    def write_output_prompt(self) -> None:
        pass

    def write_format_data(self, format_dict: dict, md_dict: Any = None) -> None:
        Shell.instance().show("execute_result", format_dict)


class Shell(InteractiveShell):
    report: Callable[[dict[str, Any]], None]
    stop: Callable[[str], NoReturn]
    most_printed: float = float("inf")
    is_test = False
    last_error: BaseException | None = None

    @classmethod
    def start(cls) -> "Shell":
        config = Config({"HistoryManager": {"enabled": False}})
        shell = cls.instance(config=config, displayhook_class=_ResultHook, display_pub_class=_Publisher)
        shell.display_formatter = _Formatter(parent=shell)
        shell.report = lambda message: None
        shell._begin()
        shell.enable_matplotlib("inline")
        plt.uninstall_repl_displayhook()  # It draws each figure once more, for a window that is not there.
        return shell

    def _begin(self, barred: int | None = None) -> None:
        self.outputs: list[dict[str, Any]] = []
        self.printed = self.displays = self.statement = 0
        self.barred = barred
        self.first_with_threads: int | None = None
        sys.stdout, sys.stderr = _Stream(self, "stdout"), _Stream(self, "stderr")

    def run(self, source: str, is_test: bool = False, barred: int | None = None) -> dict[str, Any]:
        """Run a cell. `barred` is a statement that passed a limit in an earlier try: the cell ends there."""
        self._begin(barred)
        self.is_test = is_test
        with warnings.catch_warnings(action="ignore") if is_test else nullcontext():
            result = self.run_cell(source)
        if self.first_with_threads is not None and threading.active_count() > 1 and _is_busy():
            self.report({"statement": self.first_with_threads})
            self.stop("processes")
        return {"outputs": self.outputs, "finished": result.success}

    def call(self, name: str, calls: list[list[Any]]) -> dict[str, Any]:
        self._begin()
        threads, count = threading.active_count(), self.count_printed

        class Counted(Printout):
            def write(self, text: str) -> int:
                count(text)
                return super().write(text)

        tried = attempt(self.user_ns, name, calls, Counted)
        if any(outcome.failure and outcome.failure.kind == "MemoryError" for outcome in tried.outcomes):
            self.stop("memory")
        if threading.active_count() > threads and _is_busy():
            self.stop("processes")
        return {"attempt": tried.pack()}

    async def run_code(self, code_obj: Any, result: Any = None, *, async_: bool = False) -> bool:
        """IPython calls this for each top-level statement, and for the statements of magics such as %%capture."""
        if self.statement == self.barred:
            return True
        if self.statement:
            self.report({"statement": self.statement})
        self.statement, threads = self.statement + 1, threading.active_count()
        failed = await super().run_code(code_obj, result, async_=async_)
        if self.first_with_threads is None and threading.active_count() > threads:
            self.first_with_threads = self.statement - 1
        # A file, host or package that is on the student's computer but not here must not take the rest of the cell.
        is_about_this_machine = isinstance(self.last_error, OSError | ImportError) and not self.is_test
        return bool(failed) and not is_about_this_machine

    def count_printed(self, text: str) -> None:
        self.printed += len(text)
        if self.printed > self.most_printed:
            self.stop("output")

    def show(self, output_type: str, data: dict[str, Any]) -> None:
        self.displays += 1
        kept = {}
        for mime, value in data.items():
            if isinstance(value, bytes):
                value = base64.b64encode(value).decode()
            if isinstance(value, str):
                kept[mime] = value if mime.startswith("image/") else value[:KEPT_TEXT]
        if self.displays <= KEPT_DISPLAYS or output_type == "execute_result":
            self.outputs.append({"output_type": output_type, "data": kept})

    def showtraceback(self, *args: Any, **kwargs: Any) -> None:
        """A plain traceback: IPython's coloured one takes longer than most notebooks do."""
        error = self.last_error = sys.exception() or RuntimeError("The cell failed.")
        if isinstance(error, MemoryError):
            self.stop("memory")
        if isinstance(error, OSError) and error.errno in (errno.EFBIG, errno.EMFILE):
            self.stop("files")
        frames = error.__traceback__.tb_next if error.__traceback__ else None
        lines = traceback.format_exception(type(error), error, None if isinstance(error, SyntaxError) else frames, -20)
        shown = [line.rstrip()[:2000] for line in lines[-50:]]
        name, message = type(error).__name__, str(error)[:2000]
        self.outputs.append({"output_type": "error", "ename": name, "evalue": message, "traceback": shown})

    showsyntaxerror = showindentationerror = showtraceback

    def getoutput(self, cmd: str, split: bool = True, depth: int = 0) -> Any:
        """A shell escape such as `!ls`. IPython's own way needs a terminal."""
        try:
            text = subprocess.getoutput(self.var_expand(cmd, depth + 1))
        except PermissionError:
            print("Not run: during grading, code cannot start other processes.", file=sys.stderr)
            text = ""
        return SList(text.splitlines()) if split else text

    def system(self, cmd: str) -> None:
        print(self.getoutput(cmd, split=False, depth=1))

    def ask_exit(self) -> None:
        raise SystemExit

    def enable_gui(self, gui: str | None = None) -> None:
        pass


def _is_busy() -> bool:
    """Whether another thread is computing while this one sleeps."""
    others = time.process_time() - time.thread_time()
    time.sleep(0.2)
    return time.process_time() - time.thread_time() - others > 0.005
