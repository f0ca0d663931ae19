"""Which of a student's cells stop a given figure from being drawn once for the class."""

import pytest

from coursegrader.grading.figures import Figures
from coursegrader.model.slot import Slot
from coursegrader.repair.reading import Cell

SETUP = "import numpy as np\nimport matplotlib.pyplot as plt\nfrom scipy import stats\nfrom helpers import data"
FIGURE = "plt.plot(stats.norm.pdf(np.sort(data.load())))"


class Undrawn(Figures):
    def _draw(self, given, count):
        return [[] for _ in range(count)]


def given(source):
    slot = Slot("given", "", "code", source, source, source, "", is_answer=False, is_task=False, points=None)
    return Cell("code", source, slot=slot)


def is_shared(own):
    return bool(Undrawn(None, {"helpers"}).ending([given(SETUP), Cell("code", own), given(FIGURE)]))


@pytest.mark.parametrize(
    "own",
    ["x = np.ones(3)", "import numpy as np", "from scipy import special, stats", "import scipy.stats as stats"],
)
def test_the_same_import_again_changes_nothing(own):
    assert is_shared(own)


@pytest.mark.parametrize(
    "own",
    [
        "import statistics as stats",
        "from scipy import special as stats",
        "from . import stats",
        "from scipy import stats\nstats = 1",
        "from scipy import *",
        "import matplotlib as plt",
        "from helpers import data\ndata.load().sort()",
    ],
)
def test_a_name_that_may_mean_something_else_does(own):
    assert not is_shared(own)
