"""Right answers keep their points however they are written, and a score is held when the machine is the cause."""

import json

import pytest

from tests.classroom import CAN_CONFINE, Classroom, notebook, synthetic, with_cell
from tests.coursegrader.run.habits import LINES

NAME = "exponential_mle"
RIGHT = "def exponential_mle(waits):\n    return 1 / np.mean(waits)"
WRONG = "def exponential_mle(waits):\n    return np.mean(waits)"
QUESTION = "dropping_constants"
KEY = synthetic().exercises[QUESTION].table.keys[0]
OTHER = "a" if KEY != "a" else "b"
LAST = "prob_busier_test"


def using(setup, mean):
    return notebook(exponential_mle=f"{setup}\ndef exponential_mle(waits):\n    return 1 / ({mean})")


def choice(letter):
    return f"def {QUESTION}():\n    return {letter!r}"


ABOVE = LINES | {
    "widget": "%matplotlib widget\nimport matplotlib.pyplot as plt\nplt.figure()",
    "lost-history": "In[500]",
    "mistakes": "1 / 0\nassert False\nraise NotImplementedError()\nreturn 1\nexit()",
    "crashes": "import os\nos._exit(0)\nos.abort()",
    "input": "name = input('Name?')",
    "timed": "%%time\nimport only_at_home",
    "captured": "%%capture\nimport only_at_home",
    "install": "%pip install only_at_home",
}
FULL_MARKS = {f"above-{name}": using(lines, "np.mean(waits)") for name, lines in ABOVE.items()} | {
    "after-missing-package": using("import only_at_home, statistics", "statistics.fmean(waits)"),
    "history": using("", "np.mean(waits) * ('numpy' in In[1])"),
    "sqlite": using(
        LINES["sqlite"], "np.mean(waits) * len(list(sqlite3.connect('notes.db').execute('select * from t')))"
    ),
    "task": using("import asyncio\none = await asyncio.create_task(asyncio.sleep(0, 1))", "np.mean(waits) * one"),
    "nested-loop": using(
        "import asyncio, nest_asyncio\nnest_asyncio.apply()", "asyncio.run(asyncio.sleep(0, np.mean(waits)))"
    ),
    "last-output": with_cell(using("one = _", "np.mean(waits) * one"), "1"),
    "long-sum": using("zero = 0" + " + 0" * 900, "np.mean(waits) + zero"),
    "pool": using(
        "from multiprocessing import Pool\ndef same(x): return x\n"
        "def mean(waits):\n    with Pool(2) as pool: return np.mean(pool.map(same, waits))",
        "mean(waits)",
    ),
    "executor": using(
        "from concurrent.futures import ProcessPoolExecutor\npool = ProcessPoolExecutor(2)",
        "pool.submit(np.mean, waits).result()",
    ),
    "spawned-pool": using(
        "import multiprocessing\npool = multiprocessing.get_context('spawn').Pool(1)",
        "pool.apply(sum, [list(map(float, waits))]) / len(waits)",
    ),
    "shared-value": using("import multiprocessing\none = multiprocessing.Value('d', 1)", "np.mean(waits) * one.value"),
    "course-data": using("assert open('../../data/README.md').read()\none = 1", "np.mean(waits) * one"),
    "name-from-a-check": notebook(
        gamma_prior="one = float(len(datasets.taxi_waits()) > 0 and check.points > 0)\n"
        "def gamma_prior(mean, sd): return one * mean**2 / sd**2, mean / sd**2"
    ),
    "mended-below": with_cell(notebook(exponential_mle=WRONG), RIGHT, LAST),
    "spoilt-below": with_cell(notebook(), WRONG, LAST),
    "helper-mended-below": with_cell(using("mean = np.sum", "mean(waits)"), "mean = np.mean", LAST),
    "changed-choice": with_cell(notebook(**{QUESTION: choice(OTHER)}), choice(KEY), LAST),
    "name-of-choice-reused": with_cell(notebook(), f"{QUESTION} = 3", LAST),
    "variable-of-choice-reused": with_cell(
        notebook(**{QUESTION: f"letter = {KEY!r}\ndef {QUESTION}(): return letter"}), f"letter = {OTHER!r}", LAST
    ),
}
HELD = {
    "package": (using("import only_at_home as home", "home.mean(waits)"), "`only_at_home`"),
    "inside": (using("", "__import__('only_at_home').mean(waits)"), "`only_at_home`"),
    "star": (using("from only_at_home import *", "mean(waits)"), "`only_at_home`"),
    "derived": (using("import only_at_home\nmean = np.sum\nmean = only_at_home.mean", "mean(waits)"), "`only_at_home`"),
    "decorator": (using("import only_at_home\n@only_at_home.fast", "np.mean(waits)"), "`only_at_home`"),
    "windows-path": (using("one = len(open('C:/Users/me/x.csv').read(1))", "np.mean(waits) * one"), "C:/Users"),
    "own-copy-of-data": (using("one = len(open('strikes.csv').read(1))", "np.mean(waits) * one"), "strikes.csv"),
    "retired": (using("", "np.product([np.mean(waits)])"), "older versions"),
    "full-disk": (using("def mean(waits): raise OSError(28, 'full')", "mean(waits)"), "TMPDIR"),
}
if CAN_CONFINE:
    HELD["manager"] = (using("from multiprocessing import Manager", "Manager() and np.mean(waits)"), "Manager")
NOT_HELD = {
    "wrong-beside-missing-package": notebook(exponential_mle=f"import only_at_home as waits\n{WRONG}"),
    "blank-beside-missing-package": notebook(exponential_mle=f"import only_at_home\ndef {NAME}(waits): pass"),
    "file-left-out": using("one = len(open('survey.csv').read(1))", "np.mean(waits) * one"),
    "syntax-error": using("", "np.mean(waits"),
    "typo": using("", "np.meen(waits)"),
}
FIGURES = {
    "plain": notebook(),
    "plain-too": notebook(exponential_mle=WRONG),
    "drawing": notebook(
        exponential_mle="import matplotlib.pyplot as plt\ndef exponential_mle(waits):\n"
        "    plt.plot(waits)\n    return 1 / np.mean(waits)"
    ),
    "own-figures": with_cell(notebook(), "figures.pickups_by_workday = lambda band: print('Mine')"),
}


@pytest.fixture(scope="module")
def room(tmp_path_factory):
    room = Classroom(tmp_path_factory.mktemp("habits"))
    held = {f"held-{name}": handed for name, (handed, _) in HELD.items()}
    for student, handed in (FULL_MARKS | NOT_HELD | FIGURES | held).items():
        room.submit(student, handed)
    room.submit("second-thoughts", with_cell(notebook(), choice(OTHER), LAST))
    (room.submit("stray", notebook()) / "helpers.py").write_text("raise SystemExit", "utf-8")
    room.output = room.run("nbgrader", "autograde", "ps3")
    return room


@pytest.mark.parametrize("student", [*FULL_MARKS, "stray"])
def test_right_answers_earn_full_marks(room, student):
    assert (room.total(student), room.record(student)["holds"]) == (90, [])


def test_the_last_choice_counts_even_if_the_first_was_right(room):
    assert room.total("second-thoughts") == 85


@pytest.mark.parametrize("name", HELD)
def test_a_score_is_held_if_the_answer_needs_what_this_machine_lacks(room, name):
    (hold,) = room.record(f"held-{name}")["holds"]
    assert NAME in hold and HELD[name][1] in hold
    assert f"held-{name}: {hold}" in room.output


@pytest.mark.parametrize("student", NOT_HELD)
def test_a_students_own_mistake_holds_nothing(room, student):
    assert (room.total(student), room.record(student)["holds"]) == (84, [])


def test_a_syntax_error_is_called_one(room):
    assert "has a syntax error at line 3" in room.record("syntax-error")["verdicts"][f"{NAME}_test"]["message"]


def test_a_given_figure_is_reused_only_where_it_would_be_the_same(room):
    def figure(student):
        cells = json.loads(room.autograded(student))["cells"]
        return next(cell["outputs"] for cell in cells if cell["source"].startswith("figures.pickups_by_workday("))

    drawn_for_itself = figure("mended-below")
    assert "image/png" in drawn_for_itself[0]["data"]
    assert figure("plain") == figure("plain-too") == drawn_for_itself
    assert figure("own-figures")[0]["text"] == "Mine\n"


def test_what_an_answer_draws_of_the_cases_shows_in_no_other_cell(room):
    assert room.autograded("drawing").count("image/png") == room.autograded("plain").count("image/png")


def test_files_that_a_notebook_writes_are_kept(room):
    assert (room.root / "autograded/above-own-folder/ps3/out/x.npy").is_file()
