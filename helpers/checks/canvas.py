"""Catching the figures that an answer draws, whether it returns them, shows them or closes them."""

import base64
import io
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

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
    from PIL import Image

    png = io.BytesIO()
    canvas, dpi = figure.canvas, figure.dpi
    figure.set_dpi(_PICTURE_PIXELS / max(figure.get_size_inches()))
    with suppress(ValueError):  # Such as a label that is not valid mathtext.
        drawn = FigureCanvasAgg(figure)
        drawn.draw()
        Image.fromarray(np.asarray(drawn.buffer_rgba())).convert("RGB").save(png, "png", compress_level=3)
    figure.set_dpi(dpi)
    figure.set_canvas(canvas)
    return base64.b64encode(png.getvalue()).decode()
