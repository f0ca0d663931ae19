import asyncio
import json
import os
import sys
import time
import types

import pytest
from nbgrader.validator import Validator
from traitlets.config import Config

from coursegrader.release.pages import fit_pages
from helpers.checks import run_times
from helpers.checks.validating import before_validating
from helpers.handin import findings
from tests.classroom import new_cell, notebook, position, synthetic, with_cell
from tests.course_files import ROOT

MLE = "def exponential_mle(waits):\n    return 1 / np.mean(waits)"
LEANING = "def exponential_mle(waits):\n    return one[0] / np.mean(waits)"
BLANK = synthetic().notebook({})
STUB = BLANK["cells"][position(BLANK, "exponential_mle")]["source"]
CHECK = BLANK["cells"][position(BLANK, "exponential_mle_test")]["source"]
VARIABLE = "from helpers.checks import Check\nc = Check('x', variable=True)\nc.visible().gives(1)\nc.run()"
BY_HAND = {"grade_id": "model", "solution": True, "grade": True}
WELL = "Everything is answered"


def done(**answers):
    return notebook(**{"interpretation": "It drifts."} | answers)


def without(handed, *names):
    for name in names:
        del handed["cells"][position(handed, name)]
    return handed


def retyped(handed, name, kind):
    handed["cells"][position(handed, name)]["cell_type"] = kind
    return handed


def as_handed_out(handed, folder):
    save(handed)
    fit_pages(folder)
    return json.loads((folder / "ps3.ipynb").read_bytes())


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("COURSE_EXCHANGE", "JPY_SESSION_NAME"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(run_times, "_last_run", {})
    monkeypatch.setattr(run_times, "_watching_since", [0])
    for path in ROOT.glob("release/ps3/*.json"):
        (tmp_path / path.name).write_bytes(path.read_bytes())
    return tmp_path


def save(handed, name="ps3.ipynb"):
    with open(name, "w", encoding="utf-8") as file:
        json.dump(handed, file, ensure_ascii=False)


def said(handed=None, **live):
    if handed:
        save(handed)
    return " ".join(text for _, text in findings("ps3", live))


RIGHT = {
    "tidy": done(),
    "timed": done(exponential_mle=f"%%time\n{MLE}"),
    "captured": done(exponential_mle=f"%%capture\n{MLE}"),
    "indented": done(exponential_mle="  " + MLE.replace("\n", "\n  ")),
    "after-a-failure": done(exponential_mle=f"import not_installed, math\nopen('gone')\n{MLE}"),
    "above-the-stub": with_cell(done(exponential_mle=STUB), MLE),
    "at-the-end": with_cell(done(exponential_mle=STUB), MLE, "figure"),
    "helper-below": with_cell(done(exponential_mle=LEANING), "one = []\none.append(1)", "figure"),
    "constant-from-below": with_cell(done(exponential_mle=f"one = [unit]\n{LEANING}"), "unit = 1", "figure"),
    "awaited": with_cell(
        done(exponential_mle=f"one = [await task]\n{LEANING}"),
        "import asyncio\ntask = asyncio.create_task(asyncio.sleep(0, 1))",
    ),
    "last-result": with_cell(with_cell(with_cell(done(exponential_mle=f"one = __\n{LEANING}"), "[3];"), "[2]"), "[1]"),
    "set-by-a-call": with_cell(done(exponential_mle=LEANING), "def load():\n    global one\n    one = [1]\nload()"),
    "seeded": with_cell(done(exponential_mle=LEANING), "np.random.seed(2)\none = [np.random.randint(999) / 168]"),
    "split": with_cell(done(exponential_mle=MLE.split("\n")[0]), MLE.split("\n")[1], "exponential_mle"),
    "retyped": retyped(done(), "gamma_prior", "markdown"),
    "setup-retyped": retyped(done(), "setup", "raw"),
    "merged-with-check": done(exponential_mle=f"one = []\none.append(1)\n{LEANING}\n{CHECK}"),
    "lazy-annotations": with_cell(
        done(exponential_mle=MLE.replace("s):", "s: Array):")), "from __future__ import annotations"
    ),
    "name-in-query": with_cell(
        done(exponential_mle=f"one = pd.DataFrame({{'a': [0, 1]}}).query('a > @low')['a'].values\n{LEANING}"),
        "import pandas as pd\nlow = 0",
    ),
    "written-below": with_cell(notebook(), "It drifts.", "interpretation", "markdown"),
    "written-above": with_cell(notebook(), "# It drifts.", "figure"),
}


@pytest.mark.parametrize("habit", RIGHT)
def test_what_the_grader_accepts_is_told_to_hand_in(habit):
    assert said(RIGHT[habit]).startswith(WELL)


def test_blank_and_failing_answers_are_named():
    text = said(synthetic().notebook({"exponential_mle": "def exponential_mle(waits): return waits.mean()"}))
    assert "from the top: `exponential_mle` (exercise 1)." in text
    assert "Unanswered in the saved file: `gamma_prior` (exercise 2)" in text
    assert "the written answer (exercise 12)" in text


def test_a_blank_whose_check_was_deleted_is_unanswered():
    text = said(without(done(exponential_mle=STUB), "exponential_mle_test"))
    assert "Unanswered in the saved file: `exponential_mle` (exercise 1)." in text


def test_a_deleted_written_answer_is_missed_unless_it_is_in_another_cell(folder):
    handed = without(as_handed_out(done(), folder), "interpretation")
    assert "Unanswered in the saved file: the written answer (exercise 12)." in said(handed)
    assert said(with_cell(handed, "It drifts.", "figure_caption", "markdown")).startswith(WELL)


def test_what_is_typed_into_the_handouts_first_cell_counts(folder):
    handed = as_handed_out(done(exponential_mle=LEANING), folder)
    first = next(cell for cell in handed["cells"] if cell["cell_type"] == "code")
    first["source"].append("\none = [1]")
    assert said(handed).startswith(WELL)


def test_a_variable_whose_cell_fails_is_failing_and_not_unanswered(folder):
    (folder / "ps3.checks.json").write_text(json.dumps({"x": VARIABLE}))
    assert said({"cells": [new_cell("x = open('gone').read()")]}).startswith("Failing a visible check")


def test_a_variable_that_only_a_given_cell_defines_is_unanswered(folder):
    (folder / "ps3.checks.json").write_text(json.dumps({"x": VARIABLE}))
    given = new_cell("x = 1") | {"metadata": {"nbgrader": {"grade_id": "example"}}}
    cells = [given, new_cell("raise NotImplementedError"), new_cell(VARIABLE)]
    assert said({"cells": cells}).startswith("Unanswered")
    assert said({"cells": [given, new_cell("x *= 1"), new_cell(VARIABLE)]}).startswith(WELL)


def test_the_hand_in_cell_does_not_run_itself(monkeypatch):
    again = []
    monkeypatch.setattr("helpers.handin.findings", lambda *arguments: again.append(arguments) or [])
    handed = done(exponential_mle=LEANING)
    handed["cells"] += [new_cell("[1]"), new_cell("one = _")]
    assert said(handed).startswith(WELL)
    assert not again


def test_an_await_works_within_a_kernels_running_loop():
    async def in_a_cell():
        return said(RIGHT["awaited"])

    assert asyncio.run(in_a_cell()).startswith(WELL)


def test_without_checks_it_does_not_say_that_the_code_passes(folder):
    (folder / "ps3.checks.json").unlink()
    blank = new_cell("raise NotImplementedError") | {"metadata": {"nbgrader": BY_HAND}}
    assert said({"cells": [blank]}).startswith("Unanswered")
    assert "your code was not tried" in said({"cells": [blank, new_cell("1 / 0")]})


def test_a_file_that_an_answer_needs_and_the_grader_lacks_is_named(folder):
    def reading(name, above=""):
        return said(done(exponential_mle=f"{above}\none = [len(open({name!r}).read())]\n{LEANING}"))

    (folder / "handout.json").write_text(json.dumps({"files": {"given.csv": ""}}))
    for name in ("given.csv", "mine.csv"):
        (folder / name).write_text("1")
    assert "Your answers use `mine.csv`" in reading("mine.csv")
    assert "the grader will not find" in reading(str(folder / "given.csv"))
    assert reading("given.csv").startswith(WELL)
    assert reading("mine.csv", above="np.savetxt('mine.csv', [1], '%d', newline='')").startswith(WELL)
    assert said(with_cell(done(), "scratch = open('mine.csv').read()")).startswith(WELL)


def test_checks_that_spell_out_their_cases_need_no_file(folder):
    handed = done(exponential_mle="def exponential_mle(waits): return 0", gamma_prior="raise NotImplementedError")
    for name, source in json.loads((folder / "ps3.checks.json").read_text("utf-8")).items():
        handed["cells"][position(handed, f"{name}_test")]["source"] = source
    (folder / "ps3.checks.json").unlink()
    text = said(without(handed, "gamma_prior_test"))
    assert "saved file: `gamma_prior` (exercise 2). Failing a visible check when run from the top: `exp" in text
    assert "could not be checked" in said(done())


def test_an_answer_that_leans_on_a_deleted_cell_fails():
    assert "from the top: `exponential_mle`" in said(done(exponential_mle=LEANING), one=[1])


@pytest.mark.parametrize(
    ("name", "last_run"), [("one", "one = [2]"), ("endless_data", "def endless_data(): return 'd' + ''")]
)
def test_what_ran_after_saving_is_unsaved_and_what_ran_before_is_not(name, last_run):
    save(with_cell(done(exponential_mle=LEANING), "one = [1]"))
    run_times._note(types.SimpleNamespace(raw_cell=last_run))
    run_times._note(types.SimpleNamespace(raw_cell="scratch = 1"))
    os.utime("ps3.ipynb", (1, time.time() - 60))
    assert f"lacks what you last ran for `{name}`" in said()
    assert "scratch" not in said()
    os.utime("ps3.ipynb", (1, time.time() + 60))
    assert said().startswith(WELL)


def test_a_shell_escape_in_the_history_is_not_unsaved(monkeypatch):
    monkeypatch.setattr(run_times, "_watching_since", [time.time() + 60])
    handed = done(exponential_mle=f"one = !echo 1\none = [1]\n{LEANING}")
    assert said(handed, _ih=["one = get_ipython().getoutput('echo 1')"]).startswith(WELL)


def test_scratch_work_is_not_repeated(folder):
    scratch = "one = np.ones(1)\nnp.save('kept', one)\nlog = open('log', 'w')\nlog.write(str(one))"
    scratch += "\nimport sys\nsys.repeated = True"
    assert said(with_cell(done(exponential_mle=LEANING), scratch)).startswith(WELL)
    assert not [*folder.glob("kept*"), *folder.glob("log")]
    assert not hasattr(sys, "repeated")


def test_a_version_with_other_answers_is_named_and_a_blank_one_is_not():
    save(done(), "Copy.ipynb")
    assert "then upload `Copy.ipynb`" in said(BLANK, __session__="release/ps3/Copy.ipynb")
    text = said(done(exponential_mle=MLE), __session__="Copy.ipynb")
    assert "Another version has different answers: `ps3.ipynb`" in text
    assert WELL not in text


def test_after_save_as_the_file_that_holds_what_was_run_is_checked():
    save(done(exponential_mle=MLE), "Copy.ipynb")
    assert "then upload `Copy.ipynb`" in said(BLANK, __session__="ps3.ipynb", _ih=[MLE])


def test_vs_code_names_the_open_file(folder):
    (folder / "Mes devoirs").mkdir()
    save(done(interpretation="λ drifts."), folder / "Mes devoirs/é.ipynb")
    text = said(BLANK, __vsc_ipynb_file__=str(folder / "Mes devoirs/é.ipynb"))
    assert "`é.ipynb` was saved" in text
    assert "Unanswered" not in text


def test_with_no_file_it_says_that_nothing_was_checked():
    assert said().startswith("Nothing was checked")


@pytest.mark.parametrize(("reply", "start"), [({"ipynb": done()}, WELL), (None, "Nothing was checked")])
def test_colab_is_asked_for_the_notebook_and_the_blank_file_is_passed_over(monkeypatch, reply, start):
    colab = types.SimpleNamespace(_message=types.SimpleNamespace(blocking_request=lambda *_, **__: reply))
    monkeypatch.setitem(sys.modules, "google.colab", colab)
    text = said(BLANK)
    assert text.startswith(start)
    assert "Download .ipynb" in text


def test_the_assignment_list_is_offered_only_where_it_works(monkeypatch):
    assert "Assignment List" not in said(done())
    monkeypatch.setenv("COURSE_EXCHANGE", "1")
    assert "Assignment List" in said()


def test_a_linked_picture_is_pointed_out():
    assert "not in the notebook: `plot.png`" in said(done(interpretation="![](plot.png) ![](attachment:a.png)"))


def test_validate_fails_what_the_grader_fails_and_nothing_else(folder):
    handed = with_cell(done(exponential_mle=STUB, gamma_prior="def gamma_prior(mean, sd): return 1, 1"), MLE, "figure")
    handed["cells"][position(handed, "figure") + 1]["id"] = "own"
    save(handed)
    validator = Validator(config=Config({"Execute": {"on_notebook_start": before_validating}}))
    (failed,) = validator.validate(str(folder / "ps3.ipynb"))["failed"]
    assert "gamma_prior" in failed["source"]
    assert "gamma_prior" in failed["raw_error"]
