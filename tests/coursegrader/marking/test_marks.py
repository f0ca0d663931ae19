"""Marks reach the gradebook, follow the rubric, and never replace another's unseen."""

import nbformat
import pytest
from nbformat import v4

from coursegrader.gradebook.deadlines import settle
from coursegrader.gradebook.marks import MarkBook
from coursegrader.gradebook.register import generate
from coursegrader.marking.desk import Desk
from coursegrader.marking.question import Outcome, State
from coursegrader.marking.rubrics import Edit
from coursegrader.model.errors import CourseError
from coursegrader.model.standing import Status
from coursegrader.model.ticks import Reasons, TickFiles
from coursegrader.results.feedback import write_feedback
from coursegrader.results.report import write_report
from tests.coursegrader.grading.tiny_course import TinyCourse, tracked
from tests.coursegrader.marking.marked_course import ESSAY, ITEMS, MarkedCourse


@pytest.fixture
def room(tmp_path):
    return MarkedCourse(tmp_path)


def test_a_mark_is_final_and_its_items_reach_feedback_and_the_report(room):
    assert room.give("ada", [1, 3], comment="Say *more*.") == Outcome.SAVED
    room.give("bo", [1], adjustment=0.5)
    assert room.result("ada") == (Status.GRADED, 13)
    assert room.result("bo") == (Status.GRADED, 11.5)
    assert room.flagged() == {"cy"}
    page = write_feedback(room.course, "hw")["ada"][0].read_text("utf-8")
    assert "Gives an example." in page and "<em>more</em>" in page
    assert "generous" not in page and "Ana" not in page
    missed = Reasons(room.course, "hw").missed(room.standings().values(), ESSAY)
    assert [(item.count, item.out_of) for item in missed] == [(0, 2), (2, 2), (1, 2)]
    assert "Gives an example." in write_report(room.course, "hw").read_text("utf-8")


def test_the_second_of_two_markers_is_refused_and_a_repeat_is_harmless(room):
    seen = room.row("ada")
    assert room.give("ada", [1, 3], "Ana", seen=seen) == Outcome.SAVED
    assert room.give("ada", [2], "Ben", seen=seen) == Outcome.MARKED_MEANWHILE
    assert room.give("ada", [3, 1], "Ana", seen=seen) == Outcome.ALREADY_SAVED
    assert room.essay_scores()["ada"] == 7
    assert room.give("ada", [2], "Ben") == Outcome.SAVED
    assert room.essay_scores()["ada"] == 3


def test_a_mark_from_formgrader_prevails(room):
    seen = room.row("bo")
    room.mark("bo", 4)
    assert room.give("bo", [1], seen=seen) == Outcome.MARKED_MEANWHILE
    room.give("ada", [1])
    room.mark("ada", 6)
    assert (room.row("ada").marker, room.row("ada").overruled) == ("Formgrader", "Ana’s 5")
    assert Reasons(room.course, "hw").of(room.standings()["ada"], ESSAY) == []
    for points in (6, 1):  # The old ticks come to 6 on the way.
        room.edit(1, points, "Names the cause.")
    assert room.essay_scores() == {"ada": 6, "bo": 4, "cy": None}


def test_an_edit_on_the_page_reaches_the_source_and_every_mark(room):
    seen = room.row("cy")
    room.give("ada", [1, 2])
    room.give("bo", [2])
    assert room.edit(1, 4, "Finds\nwhy.") == 1
    assert room.give("cy", [1], seen=seen) == Outcome.SAVED
    assert room.essay_scores() == {"ada": 7, "bo": 3, "cy": 4}
    assert "- 4 points: Finds why.\n- 3 points" in nbformat.read(room.source, 4).cells[3].source
    assert room.edit(2, 0, "") == 2
    assert room.result("ada") == (Status.GRADED, 10)
    room.edit(None, 3, "Gives an example.")
    assert room.essay_scores() == {"ada": 7, "bo": 3, "cy": 4}
    with pytest.raises(CourseError, match="Someone else"):
        room.desk.edit(ESSAY, Edit("older", 1, 1, "Words"))
    with pytest.raises(CourseError, match="cannot hold"):
        room.edit(1, 4, "END SOLUTION")


def test_an_edit_in_the_source_holds_scores_back_until_it_is_taken_up(room):
    room.give("ada", [1, 2])
    room.give("bo", [3])
    room.write_scheme(ITEMS[2], "- 4 points: Names the true cause.", ITEMS[1])
    assert room.result("ada") == (Status.UNGRADED, None)
    settle(room.course, "hw")
    assert room.result("ada") == (Status.GRADED, 13)
    room.write_scheme(ITEMS[2], ITEMS[1])
    settle(room.course, "hw")
    assert (room.result("ada")[0], room.row("ada").mark.state) == (Status.AWAITING, State.OUTDATED)
    assert room.result("bo") == (Status.GRADED, 8)
    room.write_scheme(ITEMS[2], "- 4 points: Names the true cause.", ITEMS[1])
    settle(room.course, "hw")
    assert room.result("ada") == (Status.GRADED, 13)


def test_a_changed_answer_comes_back_beside_the_one_that_was_marked(room):
    room.give("ada", [1, 2, 3])
    seen = room.row("ada")
    room.submit("ada", essay="No idea.")
    room.grade()
    assert room.give("ada", [1], seen=seen) == Outcome.ANSWER_CHANGED
    room.edit(1, 4, "Names the cause.")
    room.grade(force=True)
    row = room.row("ada")
    shown = room.desk.answers(ESSAY, [row.id])[row.id]
    assert (row.mark.state, row.mark.items) == (State.OUTDATED, [1, 2, 3])
    assert "No idea." in shown.html and "says ada" in shown.earlier and "<msup>" in shown.earlier
    assert room.result("ada") == (Status.AWAITING, 6)
    room.give("ada", [])
    assert room.result("ada") == (Status.GRADED, 6)


class Killed(BaseException):
    pass


def kill(*arguments):
    raise Killed


def test_a_kill_while_saving_or_rescoring_leaves_every_mark_with_its_reasons(room, monkeypatch):
    room.give("ada", [1, 3])
    with monkeypatch.context() as patch, pytest.raises(Killed):
        patch.setattr(MarkBook, "mark", kill)
        room.give("ada", [2])
    assert (room.row("ada").score, room.row("ada").mark.items) == (7, [1, 3])
    with monkeypatch.context() as patch, pytest.raises(Killed):
        patch.setattr(TickFiles, "save_rubric", kill)
        room.edit(1, 4, "Names the cause.")
    assert not room.standings()["ada"].is_final
    assert (room.row("ada").score, room.row("ada").mark.items) == (6, [1, 3])


def test_questions_with_no_rubric_can_be_marked_and_given_one_that_is_not_released(tmp_path):
    room = TinyCourse(tmp_path)
    plot = v4.new_code_cell("x = 1\n### BEGIN SOLUTION\nprint(x)\n### END SOLUTION")
    task = v4.new_markdown_cell("Tidy up.\n=== BEGIN MARK SCHEME ===\nUse your judgement.\n=== END MARK SCHEME ===")
    more = [tracked(plot, "plot", solution=True, grade=True, points=2), tracked(task, "tidy", task=True, points=1)]
    room.author(more=more)
    room.submit("ada")
    room.grade()
    desk = Desk(room.course, "hw")
    keys = [heading.key for heading in desk.headings()]
    assert keys == [ESSAY, ("hw", "plot"), ("hw", "tidy")]
    for key in keys:
        for words in ("Secret one", "Secret two"):
            desk.edit(key, Edit(desk.pulse(key).version, None, 0.5, words))
        assert [item.words for item in TickFiles(room.course, "hw").rubrics()[key].items] == [
            "Secret one",
            "Secret two",
        ]
    cells = nbformat.read(tmp_path / "source/hw/hw.ipynb", 4).cells
    compile(cells[4].source, "plot", "exec")
    assert "Use your judgement." in cells[5].source
    generate(room.course, "hw", tmp_path / "out")
    assert "Secret" not in (tmp_path / "out/hw/hw.ipynb").read_text("utf-8")
