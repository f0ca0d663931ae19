"""Run a lesson in this process, so that a test can examine what its own code computes."""

from types import SimpleNamespace
from unittest import mock

import matplotlib.pyplot as plt

from helpers import style, widgets
from tests.course_files import ROOT, cells_of


def run_lesson(stem):
    """The lesson's variables after Run All. No figure is rendered."""
    names = {}
    plt.switch_backend("agg")
    with mock.patch.object(style, "use_style"), mock.patch.object(widgets, "explore"), mock.patch.object(plt, "show"):
        for cell in cells_of(ROOT / "notebooks" / f"{stem}.ipynb"):
            if cell.cell_type == "code":
                exec(cell.source, names)
                plt.close("all")
    return SimpleNamespace(**names)
