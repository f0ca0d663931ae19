"""Every assignment under the real commands: with this course's settings, and under an unconfigured nbgrader."""

import json
import random
import shutil

import nbformat
import pytest
from nbclient import NotebookClient

from tests.assignments.reading import exercises_of
from tests.classroom import Classroom, contents, notebook, synthetic
from tests.course_files import ASSIGNMENTS, ROOT

NAMES = [path.stem for path in ASSIGNMENTS if exercises_of(path)]


def mixed_answers(name):
    """A wrong answer, a right one, a blank and a right one, over and over. All are in the short released cells."""
    students, rng = synthetic(name), random.Random(name)
    answers = students.solutions()
    for place, exercise in enumerate(reversed(students.exercises.values())):
        if place % 4 == 0:
            answers[exercise.name] = students.wrong_answer(exercise, rng)
        elif place % 4 == 2:
            del answers[exercise.name]
    return answers


@pytest.fixture(scope="module")
def rooms(tmp_path_factory):
    ours, stock = (Classroom(tmp_path_factory.mktemp(name)) for name in ("ours", "stock"))
    (stock.root / "nbgrader_config.py").write_text("")
    for room in (ours, stock):
        shutil.rmtree(room.root / "release")
        room.run("nbgrader", "generate_assignment", "*")
        for name in NAMES:
            room.submit("mixed", synthetic(name).notebook(mixed_answers(name)), name)
            if room is ours:
                room.submit("right", notebook(name), name)
                room.submit("blank", synthetic(name).notebook({}), name)
        room.run("nbgrader", "autograde", "*")
    return ours, stock


def test_release_is_what_source_generates(rooms):
    committed = {path: content for path, content in contents(ROOT / "release").items() if len(path.parts) == 2}
    assert contents(rooms[0].root / "release") == committed


@pytest.mark.parametrize("name", NAMES)
def test_the_solution_scores_all_and_a_blank_nothing_under_either_grader(rooms, name):
    ours, stock = rooms
    most = sum(exercise.table.points for exercise in synthetic(name).exercises.values())
    assert (ours.total("right", name), ours.total("blank", name)) == (most, 0)
    assert ours.total("mixed", name) < most
    assert ours.points("mixed", name) == stock.points("mixed", name)
    for student in ("right", "mixed", "blank"):
        assert ours.record(student, name)["repairs"] == []
        nbformat.validate(nbformat.reads(ours.autograded(student, name), 4))


@pytest.mark.parametrize("name", NAMES)
def test_run_all_on_an_untouched_notebook_reaches_the_end_kindly(name):
    path = ROOT / "release" / name / f"{name}.ipynb"
    ran = NotebookClient(nbformat.read(path, 4), resources={"metadata": {"path": path.parent}}).execute()
    text = json.dumps([cell.get("outputs") for cell in ran.cells])
    unanswered = text.count("is not attempted yet") + text.count("has no value yet")
    assert unanswered >= 2 * len(synthetic(name).exercises)
    assert "Traceback" not in text or any(exercise.is_variable for exercise in synthetic(name).exercises.values())
    assert "stderr" not in text
    assert "Unanswered in the saved file" in str(ran.cells[-1].outputs)


def test_a_plots_check_shows_no_figure_and_later_plots_still_appear(monkeypatch):
    monkeypatch.delenv("MPLBACKEND", raising=False)
    answer = "import matplotlib.pyplot as plt\ndef f(x):\n    plt.bar([0, 1], x)\n    plt.show()"
    check = (
        'from helpers.checks import Check\nc = Check("f", plot=True)\n'
        'c.visible(x=[3, 4]).gives(c.figure([c.panel([c.mark("bars", x=[0, 1], y=[3, 4])])]))\nc.run()'
    )
    cells = [nbformat.v4.new_code_cell(source) for source in (answer, check, "plt.plot([1, 2]);")]
    ran = NotebookClient(nbformat.v4.new_notebook(cells=cells)).execute()
    assert [output.data["text/plain"][:7] for cell in ran.cells for output in cell.outputs] == ["✓ `f` p", "<Figure"]


def test_validate_agrees_with_the_visible_checks(tmp_path):
    room = Classroom(tmp_path)
    mistake = "def exponential_mle(waits): return waits.mean()"
    wrong = room.submit("a", notebook(exponential_mle=mistake, interpretation="It drifts."))
    right = room.submit("b", notebook(interpretation="It drifts."))
    for folder in (wrong, right):
        shutil.copy(ROOT / "release/ps3/ps3.checks.json", folder)
    output = room.run("nbgrader", "validate", wrong / "ps3.ipynb")
    assert "FAILED ON 1 CELL" in output
    assert "This is the mean wait" in output.split("The error was")[1]
    assert "check.mistake" not in output
    assert "Success!" in room.run("nbgrader", "validate", right / "ps3.ipynb")


def test_no_two_assignments_share_an_exercise_name():
    names = [exercise for name in NAMES for exercise in synthetic(name).exercises]
    assert len(names) == len(set(names)) >= 88
