"""A written conclusion is marked on the student's own results, so the marker must see them."""

import pytest

from coursegrader.gradebook.opening import open_course
from coursegrader.marking.desk import Desk
from tests.classroom import Classroom, notebook

CONCLUSION = ("lab2", "conclusion")


@pytest.fixture(scope="module")
def desk(tmp_path_factory):
    room = Classroom(tmp_path_factory.mktemp("results"))
    wrong = "def long_gap_forecast(*arguments, **named):\n    print('Mine is 1234')"
    room.submit("synthetic", notebook("lab2", long_gap_forecast=wrong, conclusion="Cabs are rare."), "lab2")
    room.run("nbgrader", "autograde", "lab2")
    return Desk(open_course(room.root), "lab2")


def test_the_students_tables_and_plots_are_folded_under_their_answer(desk):
    (row,) = desk.sheet(CONCLUSION).rows
    answer, results = desk.answers(CONCLUSION, [row.id])[row.id].html.split("<details>")
    assert "Cabs are rare." in answer
    assert "<h4>Step 1. Load the file" in results
    assert results.count("lost points") == 1
    assert "Mine is 1234" in results.split("lost points")[1]
    assert "data:image/png" in results


def test_a_students_plot_is_not_shown_as_the_questions_figure(desk):
    assert "<img" not in desk.sheet(CONCLUSION).prompt
