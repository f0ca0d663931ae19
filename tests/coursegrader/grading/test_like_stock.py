"""nbgrader's own options, commands and example course behave as they do without this course's plug-ins."""

import json
import shutil
from pathlib import Path

import nbgrader
import pytest

from tests.classroom import Classroom, notebook, position, synthetic

EXAMPLE = Path(nbgrader.__file__).parent / "docs" / "source" / "user_guide"


def example_course(folder, configured=True):
    room = Classroom(folder)
    if not configured:
        (room.root / "nbgrader_config.py").write_text("")
    shutil.rmtree(room.root / "source")
    shutil.rmtree(room.root / "release")
    for step in ("source", "submitted"):
        shutil.copytree(EXAMPLE / step, room.root / step)
    room.run("nbgrader", "generate_assignment", "ps1", "--IncludeHeaderFooter.header=source/header.ipynb")
    return room


def test_the_example_course_scores_as_under_stock(tmp_path):
    ours, stock = example_course(tmp_path / "ours"), example_course(tmp_path / "stock", configured=False)
    for room in (ours, stock):
        room.run("nbgrader", "autograde", "ps1")
    for student in ("bitdiddle", "hacker"):
        assert ours.points(student, "ps1") == stock.points(student, "ps1")
    assert ours.total("hacker", "ps1") > ours.total("bitdiddle", "ps1") > 0
    ours.run("nbgrader", "generate_feedback", "ps1")
    assert "squares(11)" not in (ours.root / "feedback/bitdiddle/ps1/problem1.html").read_text("utf-8")


@pytest.mark.parametrize("trouble", ["import os; os._exit(0)", "import warnings; warnings.warn('hm')"])
def test_an_ordinary_test_scores_only_if_it_ran_and_a_warning_is_no_failure(tmp_path, trouble):
    room = example_course(tmp_path)
    path = room.root / "submitted/hacker/ps1/problem1.ipynb"
    handed = json.loads(path.read_text("utf-8"))
    answer = handed["cells"][position(handed, "sum_of_squares")]
    answer["source"] = f"def sum_of_squares(n):\n    {trouble}\n    return sum(squares(n))"
    path.write_text(json.dumps(handed))
    (path.parent / "problem2.ipynb").unlink()
    room.run("nbgrader", "autograde", "ps1", "--student", "hacker")
    points = room.points("hacker", "ps1")
    assert (points["correct_squares"], points["part-a"]) == (1, 0)
    assert points["correct_sum_of_squares"] == (0 if "_exit" in trouble else 0.5)


def test_notebook_grades_that_notebook_and_keeps_the_other(tmp_path):
    room = example_course(tmp_path)
    room.run("nbgrader", "autograde", "ps1", "--notebook", "problem2")
    assert not (room.root / "autograded/hacker/ps1/problem1.ipynb").exists()
    assert room.exported("ps1")["hacker"]["status"] == "ungraded"
    room.run("nbgrader", "autograde", "ps1", "--notebook", "problem1")
    assert (room.root / "autograded/hacker/ps1/problem2.ipynb").exists()
    assert room.exported("ps1")["hacker"]["status"] == "awaiting manual marks"


def test_student_force_skipping_and_manual_marks(tmp_path):
    room = Classroom(tmp_path)
    for student in "ab":
        room.submit(student, notebook(interpretation="It drifts."), time="2027-02-01 10:00:00 UTC")
    assert "1 graded, 0 skipped" in room.run("nbgrader", "autograde", "ps3", "--student", "a")
    room.mark("a", 7, "Good.")
    room.submit("a", synthetic().notebook({"interpretation": "It drifts."}))
    assert "2 graded, 0 skipped" in room.run("nbgrader", "autograde", "ps3")
    assert "0 graded, 2 skipped" in room.run("nbgrader", "autograde", "ps3")
    assert "2 graded" in room.run("nbgrader", "autograde", "ps3", "--force")
    assert room.exported()["a"]["score"] == "7.0"
    room.submit("a", notebook(interpretation="It drifts."), time="2027-02-02 10:00:00 UTC")
    assert "1 graded, 1 skipped" in room.run("nbgrader", "autograde", "ps3")
    with room.gradebook() as gradebook:
        assert gradebook.find_submission("ps3", "a").score == 97
        assert gradebook.find_comment("interpretation", "ps3", "ps3", "a").comment == "Good."
    assert "never scores" in room.run("nbgrader", "autograde", "ps3", "--force", "--no-execute", status=1)


def test_a_week_through_the_exchange(tmp_path):
    room = Classroom(tmp_path / "Cours d’été")
    room.run("nbgrader", "generate_assignment", "ps3", "--force")
    room.run("nbgrader", "release_assignment", "ps3")
    room.run("nbgrader", "fetch_assignment", "ps3")
    fetched = room.root / "assignments" / "ps3"
    mistaken = notebook(exponential_mle="def exponential_mle(waits): return np.mean(waits)")
    (fetched / "my ps3.ipynb").write_text(json.dumps(mistaken))
    room.run("nbgrader", "submit", "ps3", "--student", "synthetic")
    (inbound,) = (room.root / "exchange/inference/inbound").iterdir()
    (inbound / "solution.ipynb").symlink_to(room.root / "source/ps3/ps3.ipynb")
    for command in ("collect", "autograde", "generate_feedback", "release_feedback"):
        room.run("nbgrader", command, "ps3")
    assert not (room.root / "submitted/synthetic/ps3/solution.ipynb").exists()
    room.run("nbgrader", "fetch_feedback", "ps3", "--student", "synthetic")
    assert "This is the mean wait" in next(fetched.glob("feedback/*/my ps3.html")).read_text("utf-8")
    assert room.exported()["synthetic"]["score"] == "84.0"
