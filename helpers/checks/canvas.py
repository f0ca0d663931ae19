"""Catching the figures that an answer draws, whether it returns them, shows them or closes them."""

import base64
import io
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

_PICTURE_PIXELS = 640
_made: list[Figure] = []


def remember(figure: Figure) -> None:
    _made.append(figure)


@cache
def _load_backend() -> None:
    """A notebook's first figure turns on the showing of figures, which `rc_context` would turn off again."""
    plt.close(plt.figure())


@contextmanager
def watching() -> Iterator[list[Figure]]:
    """The figures made meanwhile. None is shown, and none stays open."""
    _load_backend()
    _made.clear()
    show = plt.show
    plt.show = lambda *args, **kwargs: None
    try:
        with plt.rc_context({"figure.hooks": [f"{__name__}:remember"], "interactive": False}):
            if plt.get_fignums():
                plt.figure()  # Or else `plt.plot` would draw on a figure of the student's own.
            yield _made
    finally:
        plt.show = show
        for figure in _made:
            plt.close(figure)


def figures_in(value: Any) -> list[Figure]:
    """The figures that a returned Figure, Axes or artist, or a collection of them, belongs to."""
    if isinstance(value, Figure):
        return [value]
    if isinstance(value, np.ndarray) and value.dtype == object:
        value = list(value.flat)
    if isinstance(value, list | tuple):
        return list(dict.fromkeys(figure for item in value[:20] for figure in figures_in(item)))
    owner = getattr(value, "figure", None)
    return [owner] if isinstance(owner, Figure) else []


def picture(figure: Figure) -> str:
    """The figure as a PNG in base 64, or nothing if it cannot be drawn."""
    try:
        png = draw_png(figure, _PICTURE_PIXELS / max(figure.get_size_inches()))
    except ValueError:  # Such as a label that is not valid mathtext.
        return ""
    return base64.b64encode(png).decode()


def draw_png(figure: Figure, dpi: float) -> bytes:
    """The figure, drawn once. `savefig` and IPython would draw it twice, and compress it hard."""
    own_canvas, own_dpi = figure.canvas, figure.dpi
    canvas = FigureCanvasAgg(figure)
    figure.set_dpi(dpi)
    try:
        canvas.draw()
        return quick_png(canvas)
    finally:
        figure.set_dpi(own_dpi)
        figure.set_canvas(own_canvas)


def quick_png(canvas: FigureCanvasAgg) -> bytes:
    """What is already drawn on the canvas, lightly compressed."""
    png = io.BytesIO()
    pixels = Image.fromarray(np.asarray(canvas.buffer_rgba()))
    pixels.convert("RGB").save(png, "png", compress_level=1)
    return png.getvalue()
