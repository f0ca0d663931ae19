"""Every mark that is replaced is kept, and can be put back."""

import pytest

from coursegrader.gradebook.undoing import Trail
from coursegrader.marking.offline import Posted, Returned, merge
from coursegrader.marking.question import Change, Mark, State
from coursegrader.model.errors import CourseError
from coursegrader.model.history import Act, load_history, number_of
from coursegrader.model.standing import Status
from tests.classroom import Classroom
from tests.coursegrader.marking.marked_course import ESSAY, MarkedCourse


@pytest.fixture
def room(tmp_path):
    return MarkedCourse(tmp_path)


def undo(room, number):
    return Trail(room.course, "hw", room.desk.book).undo(number, Act("undo", is_command=True))


def test_a_replaced_mark_comes_back_with_its_ticks_at_what_they_are_now_worth(room):
    room.give("ada", [1, 3], "Ana", comment="Good.")
    room.give("ada", [2], "Ben")
    room.edit(1, 4, "Names the cause.")
    printed = Classroom.at(room.root).run("course", "undo", "hw", 1)
    assert "ada, essay: 3 from Ben → 6 from Ana, “Good.”" in printed
    assert "To take this back: course undo hw 2" in printed
    assert (room.row("ada").mark, room.row("ada").marker) == (Mark(State.MARKED, [1, 3], 0, "Good."), "Ana")
    undo(room, 2)
    assert (room.row("ada").score, room.row("ada").marker) == (3, "Ben")
    with pytest.raises(CourseError, match="no change 4"):
        undo(room, 4)


def test_a_merge_is_undone_but_for_what_has_been_marked_again(room):
    room.give("cy", [1, 2, 3])
    room.submit("cy", essay="No idea.")
    room.grade()
    rows = room.desk.sheet(ESSAY).rows
    marks = [Posted(ESSAY, Change(row.id, row.answer, Mark(State.MARKED, [2]), "Ben", [row.mark])) for row in rows]
    merged = merge(room.desk, [Returned(room.desk.book.id, "hw", marks)])
    room.give("bo", [1])
    assert undo(room, number_of(room.course, "hw", merged.act)).left == ["bo, essay: Ana has changed it since."]
    assert room.essay_scores() == {"ada": None, "bo": 5, "cy": 10}
    assert room.flagged() == {"ada", "cy"}
    assert room.result("cy") == (Status.AWAITING, 6)


def test_a_mark_is_not_put_back_on_another_answer(room):
    room.give("ada", [1, 2, 3])
    room.give("ada", [1])
    room.submit("ada", essay="No idea.")
    room.grade()
    room.give("ada", [])
    assert undo(room, 1).left == ["ada, essay: the answer has changed since. It had 10 from Ana."]
    assert room.essay_scores()["ada"] == 0


def test_a_line_that_was_cut_short_spoils_no_other(room):
    room.give("ada", [1])
    path = room.root / "marking/hw/history.jsonl"
    path.write_bytes(path.read_bytes() + path.read_bytes()[:50])
    room.give("ada", [2])
    assert [mark.before.score for mark in load_history(room.course, "hw")] == [None, 5]
