"""What a student waits for: Run All, imports, a check and a slider. And `course --help`."""

import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import chdir
from functools import partial, wraps
from pathlib import Path

import ipywidgets
import matplotlib
import nbformat
from IPython import InteractiveShell
from IPython.display import display
from IPython.utils.capture import capture_output
from matplotlib.axes import Axes
from nbclient import NotebookClient

from benchmarks.common import ROOT, compile_project, timed
from coursegrader.authoring.exercises import Exercise, read_exercises
from helpers import widgets
from helpers.checks.released import short_cell
from helpers.checks.tables import read_table
from helpers.checks.verdict import notice

LIBRARIES = "import numpy, scipy.stats, pandas, matplotlib.pyplot"
HELPERS = "import helpers.datasets, helpers.style, helpers.checks, helpers.handin, helpers.figures.taxi"


def median_time(action: Callable[[], object], repeats: int) -> float:
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        action()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def run_all(notebook: nbformat.NotebookNode, folder: Path) -> None:
    NotebookClient(notebook, resources={"metadata": {"path": folder}}).execute(stderr=subprocess.DEVNULL)


def time_run_all() -> None:
    bare = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(LIBRARIES)])
    baseline = median_time(partial(run_all, bare, ROOT), 5)
    paths = [*ROOT.glob("notebooks/*.ipynb"), *ROOT.glob("source/*/*.ipynb")]
    times = {path.stem: median_time(partial(run_all, nbformat.read(path, 4), path.parent), 3) for path in paths}
    slowest = max(times, key=times.__getitem__)
    print(f"Run All: slowest {slowest}, {times[slowest]:.1f} s, {times[slowest] / baseline:.1f}x {baseline:.1f} s")


def time_imports() -> None:
    stages = f"from time import perf_counter as now\na = now()\n{LIBRARIES}\nb = now()\n{HELPERS}"
    # In a notebook these are loaded already.
    program = f"import asyncio, IPython, matplotlib_inline\n{stages}\nprint((now() - b) / (b - a))"
    shares = [float(subprocess.check_output([sys.executable, "-c", program])) for _ in range(7)]
    print(f"Importing helpers: {statistics.median(shares):.1%} more")


def check_time(exercise: Exercise, answer: Callable) -> float:
    """What a released check adds to the time of the answer itself."""
    own = 0.0

    @wraps(answer)
    def timed_answer(*arguments: object, **named: object) -> object:
        nonlocal own
        start = time.perf_counter()
        result = answer(*arguments, **named)
        own += time.perf_counter() - start
        return result

    name = exercise.folder.name
    start = time.perf_counter()
    table = read_table(short_cell(name, exercise.name), ROOT / "release" / name)
    verdict = table.try_in({exercise.name: timed_answer})
    notice(verdict.status, verdict.advice)
    return time.perf_counter() - start - own


def time_checks() -> None:
    """On each exercise's last listed mistake, which takes longest to find."""
    times = {}
    for path in ROOT.glob("source/*/*.ipynb"):
        for exercise in read_exercises(path)[1]:
            if exercise.mistakes and not exercise.is_variable:
                answer = list(exercise.mistakes.values())[-1]
                times[exercise.name] = statistics.median(check_time(exercise, answer) for _ in range(3))
    slow = {name: round(seconds * 1e3) for name, seconds in times.items() if seconds > 0.02}
    median, worst = statistics.median(times.values()), max(times.values())
    print(f"A check, of {len(times)}: median {median * 1e3:.1f} ms, worst {worst * 1e3:.1f} ms; over 20 ms: {slow}")


def step_time(control: ipywidgets.ValueWidget) -> float:
    positions = iter([control.min, control.max, control.value] * 3)
    return median_time(lambda: setattr(control, "value", next(positions)), 9)


def time_sliders() -> None:
    """Against `interact` showing the same figure, which is even spared from building it anew."""
    steps = []
    explore = widgets.explore

    def measured(ax: Axes, draw: Callable[..., str], **sliders: widgets.Slider) -> object:
        widget = explore(ax, draw, **sliders)
        fixed = set(ax.figure.findobj())

        def redraw(**values: float) -> None:
            draw(**values)
            moving = [mark for panel in ax.figure.axes for mark in panel.get_children() if mark not in fixed]
            display(ax.figure)
            for mark in moving:
                mark.remove()

        ours = step_time(widget.live.children[0])
        ax.figure.set_dpi(matplotlib.rcParams["figure.dpi"])
        plain = ipywidgets.interactive(redraw, **{name: (s.low, s.high, s.step) for name, s in sliders.items()})
        for control, slider in zip(plain.children, sliders.values(), strict=False):
            control.value = slider.start
        steps.append((ours, step_time(plain.children[0])))
        return widget

    widgets.explore = measured
    shell = InteractiveShell.instance()
    with capture_output(), chdir(ROOT / "notebooks"):
        for lesson in ROOT.glob("notebooks/*.ipynb"):
            for cell in nbformat.read(lesson, 4).cells:
                if cell.cell_type == "code":
                    shell.run_cell(cell.source).raise_error()
                    sys.modules["matplotlib.pyplot"].close("all")
    ours, whole = max(steps, key=lambda step: step[0] / step[1])
    print(f"A slider step, worst of {len(steps)}: {ours * 1e3:.0f} ms, {ours / whole:.2f} of {whole * 1e3:.0f} ms")


def time_help() -> None:
    ours = statistics.median(timed(ROOT, "course", "--help").seconds for _ in range(7))
    stock = statistics.median(timed(ROOT, "nbgrader", "--version").seconds for _ in range(7))
    print(f"course --help: {ours:.3f} s, {ours / stock:.2f} of {stock:.2f} s")


if __name__ == "__main__":
    compile_project()
    for benchmark in (time_help, time_imports, time_checks, time_sliders, time_run_all):
        benchmark()
