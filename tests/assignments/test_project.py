"""The project has no check, so its work is to reach a marker whole. Its students are synthetic."""

import pytest

from coursegrader.gradebook.opening import open_course
from coursegrader.marking.desk import Desk
from coursegrader.marking.question import Change, Mark, Outcome, State
from coursegrader.results.feedback import write_feedback
from tests.classroom import Classroom, notebook, with_cell

DATA, FIT = ("project", "project_data"), ("project", "project_fit")


@pytest.fixture(scope="module")
def desk(tmp_path_factory):
    room = Classroom(tmp_path_factory.mktemp("project"))
    plotted = "rain = pd.read_csv('rain.csv')\nrain.plot();"
    handed = notebook("project", project_question="Is it wetter?", project_data=plotted, project_fit="rain.mm.sum()")
    handed = with_cell(handed, "A row is a day.", after="project_data", kind="markdown")
    folder = room.submit("ada", handed, "project")
    (folder / "rain.csv").write_text("mm\n1200\n34\n")
    room.run("nbgrader", "autograde", "project")
    return Desk(open_course(room.root), "project")


def shown(desk, key):
    (row,) = desk.sheet(key).rows
    return desk.answers(key, [row.id])[row.id].html


def test_a_marker_sees_the_plot_of_a_students_own_file_and_the_words_below_it(desk):
    answer = shown(desk, DATA).split("<details>")[0]
    assert "data:image/png" in answer
    assert "A row is a day." in answer


def test_earlier_parts_are_folded_under_an_answer_and_later_ones_are_not(desk):
    answer, question, data = shown(desk, FIT).split("<details>")
    assert "1234" in answer
    assert "Is it wetter?" in question
    assert "A row is a day." in data
    assert shown(desk, DATA).count("<details>") == 1
    assert "<details>" not in shown(desk, ("project", "project_question"))


def test_every_part_has_a_rubric_and_ticks_reach_the_feedback(desk):
    for heading in desk.headings():
        sheet = desk.sheet(heading.key)
        (row,) = sheet.rows
        items = [line.item for line in sheet.scheme.lines if line.item]
        assert sum(item.points for item in items) == sheet.scheme.points
        mark = Mark(State.MARKED, [item.id for item in items])
        assert desk.save(heading.key, Change(row.id, row.answer, mark, "Marker", [row.mark])).outcome == Outcome.SAVED
    assert sum(desk.sheet(heading.key).rows[0].score for heading in desk.headings()) == 100
    (page,) = write_feedback(desk.course, "project")["ada"]
    assert "Draws a plot of the data that bears on the question." in page.read_text("utf-8")
