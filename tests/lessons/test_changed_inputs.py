"""A student may change a lesson's inputs, or run a cell again, and the lesson must stay true.

`inputs/<lesson>.toml` lists the experiments:

    [[change]]
    set = { wait = "4" }                    # A name that one top-level statement assigns, and an expression.
    holds = ["np.isclose(mle, 1 / 4)"]      # Expressions that must be true after the last cell.

    [cropped]
    "figures.two_readings" = "The reason"   # Text in a cell whose figure leaves data out on purpose.

Lessons run in this process, and figures are built but not rendered.
"""

import ast
import contextlib
import io
import tomllib
from dataclasses import dataclass, field
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
import pytest

from helpers import style, widgets
from tests.course_files import LESSONS, cells_of

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning", "error::UserWarning")


class UnrenderedScene:
    """Stands in for `widgets.Scene`, and leaves the first frame's marks on the open figure."""

    def __init__(self, figure, draw):
        self.draw = draw
        for ax in figure.axes:
            ax.set(xlim=ax.get_xlim(), ylim=ax.get_ylim())

    def frame(self, **values):
        return b"", self.draw(**values)


@pytest.fixture(autouse=True)
def no_rendering(monkeypatch):
    plt.switch_backend("agg")
    monkeypatch.setattr(style, "use_style", lambda: None)
    monkeypatch.setattr(plt, "show", lambda: None)
    monkeypatch.setattr(widgets, "Scene", UnrenderedScene)
    yield
    plt.close("all")


@dataclass
class Shown:
    """What one cell printed, the extent of the data in each of its panels, and which axes hide some."""

    text: str
    extents: list[str]
    hidden: list[str]


def hides_data(axis):
    low, high = axis.get_data_interval()
    if axis.get_scale() == "log":
        low = max(low, axis.get_minpos())
    if low > high:
        return False
    scale = axis.get_transform().transform
    first, last = np.sort(scale(axis.get_view_interval()))
    low, high = scale(np.array([low, high]))
    slack = 0.02 * (last - first)
    return low < first - slack or high > last + slack


def names_assigned(statement):
    if not isinstance(statement, ast.Assign):
        return []
    nodes = [node for target in statement.targets for node in ast.walk(target)]
    return [node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)]


@dataclass
class Kernel:
    """One namespace, in which each changed input takes its new value as soon as the lesson assigns it."""

    changes: dict[str, str]
    names: dict = field(default_factory=lambda: {"display": print})

    def run(self, source):
        statements = ast.parse(source).body
        with contextlib.redirect_stdout(io.StringIO()) as printed:
            for statement in statements:
                if statement is statements[-1] and isinstance(statement, ast.Expr):
                    self.show(eval(ast.unparse(statement), self.names))
                else:
                    exec(ast.unparse(statement), self.names)
                for name in self.changes.keys() & names_assigned(statement):
                    self.names[name] = eval(self.changes[name], self.names)
        panels = [ax for number in plt.get_fignums() for ax in plt.figure(number).axes if ax.name != "3d"]
        axes = [axis for ax in panels if ax.axison for axis in (ax.xaxis, ax.yaxis)]
        hidden = [f"{axis.axis_name}: {axis.get_label_text()}" for axis in axes if hides_data(axis)]
        plt.close("all")
        return Shown(printed.getvalue(), [str(ax.dataLim) for ax in panels], hidden)

    @staticmethod
    def show(value):
        if isinstance(value, widgets.Explorer):
            print(value.still["text/plain"])
        elif " at 0x" not in repr(value):
            print(repr(value))

    def random_states(self):
        generators = [value for value in self.names.values() if isinstance(value, np.random.Generator)]
        return [(generator.bit_generator, generator.bit_generator.state) for generator in generators]


def listing_of(lesson):
    path = Path(__file__).with_name("inputs") / f"{lesson.stem}.toml"
    return tomllib.loads(path.read_text("utf-8")) if path.exists() else {}


def experiments():
    for lesson in LESSONS:
        for number, change in enumerate(listing_of(lesson).get("change", []), 1):
            yield pytest.param(lesson, change, number == 1, id=f"{lesson.stem}-{number}")


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda path: path.stem)
def test_a_lesson_has_experiments(lesson):
    changes = listing_of(lesson).get("change")
    assert changes
    assert all(change["set"] and change["holds"] for change in changes)


@pytest.mark.parametrize(("lesson", "change", "rerun"), list(experiments()))
def test_a_lesson_follows_its_inputs(lesson, change, rerun):
    sources = [cell.source for cell in cells_of(lesson) if cell.cell_type == "code"]
    statements = [statement for source in sources for statement in ast.parse(source).body]
    assigned = [name for statement in statements for name in names_assigned(statement)]
    for name in change["set"]:
        assert assigned.count(name) == 1, f"the input {name} must be assigned exactly once"

    kernel = Kernel(change["set"])
    first_run = [(source, kernel.random_states(), kernel.run(source)) for source in sources]
    for claim in change["holds"]:
        assert eval(claim, kernel.names), claim

    cropped = listing_of(lesson).get("cropped", {})
    assert not [text for text in cropped if text not in "\n".join(sources)], "listed, but no longer drawn"
    for source, _, shown in first_run:
        if not any(text in source for text in cropped):
            assert not shown.hidden, f"data lie beyond the axes {shown.hidden} in:\n{source}"

    if rerun:
        assert_each_cell_repeats_itself(kernel, first_run)


def assert_each_cell_repeats_itself(kernel, first_run):
    """After Run All, any one cell shows what it showed before, given the same random numbers."""
    after_run_all = dict(kernel.names)
    for source, random_states, shown in first_run:
        for generator, state in random_states:
            generator.state = state
        assert kernel.run(source) == shown, source
        kernel.names.update(after_run_all)


def test_a_fixed_axis_that_hides_data_is_noticed():
    figure = "import matplotlib.pyplot as plt\nheight = 1\nplt.plot([0, height])\nplt.ylim(0, 1)"
    assert not Kernel({}).run(figure).hidden
    assert Kernel({"height": "2"}).run(figure).hidden


def test_a_reused_name_is_noticed():
    kernel = Kernel({})
    first_run = [(source, [], kernel.run(source)) for source in ["margins = 1", "print(margins)", "margins = 2"]]
    with pytest.raises(AssertionError, match=r"print\(margins\)"):
        assert_each_cell_repeats_itself(kernel, first_run)
