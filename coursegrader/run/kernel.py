"""An IPython shell that looks to a notebook like a Jupyter kernel, with no front end and no terminal."""

import asyncio
import re
import subprocess
import sys
from collections.abc import Coroutine
from typing import Any, Self, TypeVar

import matplotlib.pyplot as plt
from IPython.core.interactiveshell import ExecutionResult, InteractiveShell
from IPython.utils.text import SList
from traitlets.config import Config

from coursegrader.run.outputs import Formatter, Outputs, Publisher, ResultHook

T = TypeVar("T")
_MAYBE_IPYTHON = re.compile(r"[%?\r]|!(?!=)|\A\s|^\s*(>>>|\.\.\.|In \[|[,;/])", re.MULTILINE)
_KERNEL_MAGICS = ("autosave", "clear", "connect_info")


class Kernel(InteractiveShell):
    outputs: Outputs
    history_manager: Any
    loop: asyncio.AbstractEventLoop | None = None

    @classmethod
    def start(cls) -> Self:
        config = Config({"HistoryManager": {"enabled": False}, "InteractiveShell": {"display_page": True}})
        kernel = cls.instance(config=config, displayhook_class=ResultHook, display_pub_class=Publisher)
        kernel.display_formatter = Formatter(parent=kernel)
        kernel.outputs = Outputs()
        for name in _KERNEL_MAGICS:
            kernel.register_magic_function(lambda line: None, "line", name)
        InteractiveShell.enable_matplotlib(kernel, "inline")
        plt.uninstall_repl_displayhook()  # It draws each figure once more, for a window that is not there.
        return kernel

    def go_back_to(self, names: dict[str, Any]) -> None:
        """Be as if no cell had run, and hold only these names."""
        self.user_ns.clear()
        self.user_ns.update(names)
        self.history_manager.reset()
        self.execution_count = 1
        if self.loop:
            self.loop.close()  # Forks must not share one.
            self.loop = None

    def in_loop(self, work: Coroutine[Any, Any, T]) -> T:
        """In Jupyter an event loop is always running."""
        if self.loop is None:
            self.loop = asyncio.new_event_loop()
            asyncio.set_event_loop(self.loop)
        return self.loop.run_until_complete(work)

    async def execute(self, source: str) -> ExecutionResult:
        # IPython's own way to keep history also formats each traceback, slowly.
        self.history_manager.store_inputs(self.execution_count, source)
        self.execution_count += 1
        try:
            python, trouble = self.transform_cell(source), None
        except Exception:
            python, trouble = source, sys.exc_info()
        return await self.run_cell_async(source, transformed_cell=python, preprocessing_exc_tuple=trouble)

    def transform_cell(self, raw_cell: str) -> str:
        """IPython's search for its own syntax takes longer than running most cells, and plain Python has none."""
        is_plain = "\n" in raw_cell.strip() and not _MAYBE_IPYTHON.search(raw_cell)
        if is_plain and not self.input_transformers_post:
            return raw_cell if raw_cell.endswith("\n") else raw_cell + "\n"
        return super().transform_cell(raw_cell)

    def getoutput(self, cmd: str, split: bool = True, depth: int = 0) -> Any:
        """A shell escape such as `!ls`. IPython's own way needs a terminal."""
        status, text = subprocess.getstatusoutput(self.var_expand(cmd, depth + 1), errors="replace")
        self.user_ns["_exit_code"] = status
        return SList(text.splitlines()) if split else text

    def system(self, cmd: str) -> None:
        print(self.getoutput(cmd, split=False, depth=1))

    def ask_exit(self) -> None:
        raise SystemExit

    def enable_gui(self, gui: str | None = None) -> None:
        pass

    def enable_matplotlib(self, gui: str | None = None) -> tuple[None, str]:
        """Whatever `%matplotlib` asks for, figures stay inline."""
        return None, "inline"
