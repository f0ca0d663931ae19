"""Figures that follow sliders. A step repaints only what moves, over a background drawn once."""

from __future__ import annotations

import base64
import html
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import matplotlib.pyplot as plt
from IPython.display import display
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from helpers.checks.canvas import quick_png

_SCREEN_DPI = 90
_SHARPNESS = 1.5

# Where the kernel that made a widget has gone, JupyterLab leaves a panel with bare text in it: "model not found".
_HIDE_DEAD_WIDGET = ".jp-OutputArea:has(.still) .jp-OutputArea-output.lm-Panel:not(:has(*)) {display: none}"


@dataclass(frozen=True)
class Slider:
    """A slider's label and range, which stretches to take in `start`. It moves in whole numbers if `step` is an int."""

    label: str
    low: float
    high: float
    step: float
    start: float

    @property
    def readout_format(self) -> str:
        """A format with as many decimals as the step has."""
        decimals = len(f"{self.step:f}".rstrip("0").partition(".")[2])
        return f".{decimals}f"


class Scene:
    """A figure whose axes stay put while `draw` adds marks that last for one frame."""

    def __init__(self, figure: Figure, draw: Callable[..., str]) -> None:
        plt.close(figure)
        figure.set_dpi(_SCREEN_DPI * _SHARPNESS)
        self.figure = figure
        self.draw = draw
        self.canvas = FigureCanvasAgg(figure)
        self.canvas.draw()
        self.background = self.canvas.copy_from_bbox(figure.bbox)
        self.fixed = {mark for ax in figure.axes for mark in ax.get_children()}
        for ax in figure.axes:
            ax.set_autoscale_on(False)

    def frame(self, **values: float) -> tuple[bytes, str]:
        """The picture for these slider values, as PNG, and the sentence that reads it."""
        sentence = self.draw(**values)
        self.canvas.restore_region(self.background)
        moving = [mark for ax in self.figure.axes for mark in ax.get_children() if mark not in self.fixed]
        for mark in sorted(moving, key=lambda mark: mark.get_zorder()):
            self.figure.draw_artist(mark)
            mark.remove()
        return quick_png(self.canvas), sentence


@dataclass(frozen=True)
class Explorer:
    """Live sliders, and a still of their first frame. A saved notebook can keep only the still."""

    live: Any
    still: dict[str, str]

    def _ipython_display_(self) -> None:
        display(self.live)
        display(self.still, raw=True)


def explore(ax: Axes, draw: Callable[..., str], **sliders: Slider) -> Explorer:
    """Sliders that call `draw` with their values, and show its picture and the sentence that it returns.

    Draw all that is fixed, axis limits included, beforehand. `draw` may add marks to any panel of the figure.
    """
    import ipywidgets  # A tenth of a second that notebooks without a widget need not pay.

    class Box(ipywidgets.VBox):
        def __repr__(self) -> str:
            return ""  # Viewers without widgets would print this above the still.

    figure = ax.figure.figure  # The whole figure, if the panel is in a subfigure.
    scene = Scene(figure, draw)
    width = round(figure.get_figwidth() * _SCREEN_DPI)
    controls = {name: _control(slider, width) for name, slider in sliders.items()}
    picture = ipywidgets.Image(format="png", width=width)
    reading = ipywidgets.HTML(layout={"max_width": f"{width}px"})
    still_class = f"still-{zlib.crc32(repr(sliders).encode())}"
    hide_still = f"<style>.{still_class} {{display: none}}</style>"

    def update(_change: object = None) -> str:
        picture.value, sentence = scene.frame(**{name: control.value for name, control in controls.items()})
        reading.value = f'{hide_still}<div role="status" style="line-height: 1.5">{html.escape(sentence)}</div>'
        return sentence

    for control in controls.values():
        control.observe(update, "value")
    sentence = update()
    settings = "; ".join(f"{slider.label}: {slider.start:{slider.readout_format}}" for slider in sliders.values())
    source = "data:image/png;base64," + base64.b64encode(picture.value).decode()
    still = (
        f'<div class="still {still_class}" style="max-width: {width}px"><style>{_HIDE_DEAD_WIDGET}</style>'
        f"<p><em>Run the notebook to move the sliders. {html.escape(settings)}.</em></p>"
        f'<img src="{source}" width="{width}" alt="{html.escape(sentence)}"><p>{html.escape(sentence)}</p></div>'
    )
    return Explorer(Box([*controls.values(), picture, reading]), {"text/html": still, "text/plain": sentence})


def _control(slider: Slider, width: int) -> Any:
    import ipywidgets

    kind = ipywidgets.IntSlider if isinstance(slider.step, int) else ipywidgets.FloatSlider
    return kind(
        description=slider.label,
        min=min(slider.low, slider.start),
        max=max(slider.high, slider.start),
        step=slider.step,
        value=slider.start,
        readout_format=slider.readout_format,
        style={"description_width": "13em"},
        layout={"width": f"{width}px", "max_width": "98%"},
    )
