"""Inside the student's process: gathering a cell's outputs as a notebook would."""

import base64
import io
import traceback
from collections.abc import Callable
from typing import Any

from IPython.core.displayhook import DisplayHook
from IPython.core.displaypub import DisplayPublisher
from IPython.core.formatters import DisplayFormatter
from matplotlib.figure import Figure

from helpers.checks.canvas import draw_png

KEPT_TEXT = 100_000
KEPT_DISPLAYS = 50
_KEPT_OF_ERROR = 2000
_FIGURE_DPI = 80


class Outputs:
    def __init__(self) -> None:
        self.most_printed = float("inf")
        self.on_flood: Callable[[], object] = lambda: None
        self.clear()

    def clear(self) -> None:
        self.kept: list[dict[str, Any]] = []
        self.printed = 0
        self.displays = 0

    def count(self, text: str) -> None:
        self.printed += len(text)
        if self.printed > self.most_printed:
            self.on_flood()

    def write(self, stream: str, text: str) -> None:
        room = KEPT_TEXT - self.printed
        self.count(text)
        continues = bool(self.kept) and self.kept[-1].get("name") == stream
        # Something of stderr is kept in any case, since it fails an ordinary test.
        if not text or (room <= 0 and (continues or stream != "stderr")):
            return
        if len(text) >= room:
            text = text[: max(room, 0)] + "\n[Output cut short.]\n"
        if continues:
            self.kept[-1]["text"] += text
        else:
            self.kept.append({"output_type": "stream", "name": stream, "text": text})

    def show(self, output_type: str, data: dict[str, Any]) -> None:
        self.displays += 1
        if self.displays > KEPT_DISPLAYS and output_type != "execute_result":
            return
        kept = {}
        for mime, value in data.items():
            if isinstance(value, bytes):
                value = base64.b64encode(value).decode()
            if isinstance(value, str):
                kept[mime] = value if mime.startswith("image/") else value[:KEPT_TEXT]
        self.kept.append({"output_type": output_type, "data": kept})

    def error(self, error: BaseException) -> None:
        """A plain traceback: IPython's coloured one takes longer than most notebooks do."""
        frames = None
        if error.__traceback__ and not isinstance(error, SyntaxError):
            frames = error.__traceback__.tb_next
        lines = traceback.format_exception(type(error), error, frames, limit=-20)
        self.kept.append(
            {
                "output_type": "error",
                "ename": type(error).__name__,
                "evalue": str(error)[:_KEPT_OF_ERROR],
                "traceback": [line.rstrip()[:_KEPT_OF_ERROR] for line in lines[-50:]],
            }
        )


class Stream(io.TextIOBase):
    encoding = "utf-8"

    def __init__(self, outputs: Outputs, name: str, descriptor: int) -> None:
        self.outputs = outputs
        self.name = name
        self.descriptor = descriptor

    def write(self, text: str) -> int:
        self.outputs.write(self.name, text)
        return len(text)

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return self.descriptor


class Formatter(DisplayFormatter):
    def format(self, obj: Any, include: Any = None, exclude: Any = None) -> tuple[dict, dict]:
        if not isinstance(obj, Figure):
            return super().format(obj, include, exclude)
        try:
            return {"image/png": draw_png(obj, _FIGURE_DPI), "text/plain": repr(obj)}, {}
        except (ValueError, RuntimeError) as error:  # Such as a label that is not valid mathtext, or needs LaTeX.
            return {"text/plain": f"{obj!r} cannot be drawn: {error}"}, {}


class Publisher(DisplayPublisher):
    shell: Any

    def publish(self, data: dict, *args: Any, **kwargs: Any) -> None:
        self.shell.outputs.show("display_data", data)

    def clear_output(self, wait: bool = False) -> None:
        pass


class ResultHook(DisplayHook):
    shell: Any

    def write_output_prompt(self) -> None:
        pass

    def write_format_data(self, format_dict: dict, md_dict: Any = None) -> None:
        self.shell.outputs.show("execute_result", format_dict)
