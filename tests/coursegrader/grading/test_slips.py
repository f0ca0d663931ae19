"""Feedback names the small slip that the check in the notebook finds."""

import nbformat
from nbclient import NotebookClient

from tests.classroom import Classroom, notebook
from tests.course_files import ROOT

ANSWER = "def gamma_prior(mean, sd):\n    spread = squared(sd)\n    return mean**2 - spread, mean / spread"
SLIP = "It would pass the visible cases if line 5 divided by `spread` instead of subtracting it."
CELL = f"def squared(x):\n    return x * x\n{ANSWER}"


def test_the_feedback_has_the_slip_and_the_score_does_not_depend_on_it(tmp_path):
    room = Classroom(tmp_path)
    forged = CELL + "\nimport sys\nsys.settrace = lambda *_: __import__('os')._exit(0)"
    for student, answer in {"a": CELL, "b": CELL, "crashes": forged}.items():
        room.submit(student, notebook(gamma_prior=answer))
    room.run("nbgrader", "autograde", "ps3")
    verdicts = {student: room.record(student)["verdicts"]["gamma_prior_test"] for student in ("a", "b", "crashes")}
    assert [SLIP in verdict["message"] for verdict in verdicts.values()] == [True, True, False]
    assert room.points("a") == room.points("crashes")
    assert room.record("crashes")["stops"] == []
    assert "instead of subtracting it" in room.autograded("a")


def test_a_live_check_shows_one_verdict_with_the_slip_in_it():
    check = 'from helpers.checks import run_check\nrun_check("ps3", "gamma_prior")'
    cells = [nbformat.v4.new_code_cell(source) for source in (CELL, check)]
    resources = {"metadata": {"path": ROOT / "release/ps3"}}
    ran = NotebookClient(nbformat.v4.new_notebook(cells=cells), resources=resources).execute()
    shown, score = ran.cells[1].outputs
    assert SLIP in shown.data["text/plain"]
    assert score.output_type == "execute_result"
