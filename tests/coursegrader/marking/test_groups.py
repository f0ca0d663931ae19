"""One hint for all the wrong code that returns the same."""

import pytest

from coursegrader.gradebook.deadlines import settle
from coursegrader.gradebook.opening import open_course
from coursegrader.gradebook.standings import read_standings
from coursegrader.marking.desk import Desk
from coursegrader.marking.groups import Lesson, Teaching
from coursegrader.model.errors import CourseError
from coursegrader.results.feedback import write_feedback
from tests.classroom import Classroom, notebook
from tests.coursegrader.marking.marked_course import MarkedCourse

HINT = Teaching("You took the `max`.", 2)


@pytest.fixture
def room(tmp_path):
    room = MarkedCourse(tmp_path, ["right"])
    for student, code in {"ada": "max one", "bo": "max two", "cy": "min"}.items():
        room.submit(student, code)
    room.grade()
    return room


def scores(room):
    return {student: standing.score for student, standing in room.standings().items()}


def test_a_hint_reaches_the_group_and_late_work_and_can_be_taken_back(room):
    large, small = room.desk.wrong_code()
    assert (large.students, small.students) == (["ada", "bo"], ["cy"])
    room.desk.teach(Lesson(large.id, HINT, Teaching()))
    room.submit("late", "max three")
    room.grade()
    assert scores(room) == {"ada": 2, "bo": 2, "cy": 0, "late": 2, "right": 6}
    assert "<code>max</code>" in write_feedback(room.course, "hw")["late"][0].read_text("utf-8")
    with pytest.raises(CourseError, match="Someone else"):
        room.desk.teach(Lesson(large.id, Teaching("Mine", 1), Teaching()))
    with pytest.raises(CourseError, match="from 0 to 6"):
        room.desk.teach(Lesson(large.id, Teaching("Too much", 7), HINT))
    room.desk.teach(Lesson(large.id, Teaching(), HINT))
    assert scores(room) == {"ada": 0, "bo": 0, "cy": 0, "late": 0, "right": 6}
    assert room.standings()["late"].records["hw"].verdicts["check"].message == "It is wrong."


def test_a_hint_outlasts_new_cases_and_points_but_not_a_new_answer(room):
    room.desk.teach(Lesson(room.desk.wrong_code()[0].id, HINT, Teaching()))
    room.author(wanted="other", test_points=3)
    room.submit("a-late", "max three")
    room.submit("bo", "min")
    room.grade()
    settle(room.course, "hw")
    assert scores(room) == {"a-late": 1, "ada": 1, "bo": 0, "cy": 0, "right": 0}


VERSIONS = {
    "loop": "def exponential_mle(waits):\n    t = 0\n    for w in waits:\n        t = max(t, w)\n    return 1 / t**2",
    "helper": "import statistics\ndef square(x):\n    return statistics.fmean([x]) * x\nprint('mine')\n"
    "def exponential_mle(waits: np.ndarray):\n    return 1 / square(np.max(waits))",
    "listed": "def exponential_mle(waits):\n    return np.mean(waits)",
}


def test_real_code_is_grouped_and_kept_as_a_named_mistake(tmp_path):
    room = Classroom(tmp_path)
    for student, code in VERSIONS.items():
        room.submit(student, notebook(exponential_mle=code))
    room.run("course", "grade", "ps3")
    desk = Desk(open_course(room.root), "ps3")
    (group,) = desk.wrong_code()
    assert sorted(group.students) == ["helper", "loop"]
    desk.teach(Lesson(group.id, Teaching('Not the "longest" wait.', 2), Teaching()))
    assert "for w in waits" in desk.draft(group.id)
    for name, code, problem in [
        ("mean_wait", "def f(waits): return 1", "already has"),
        ("right_one", "def f(waits): return 1", "does not begin"),
        ("a", "def f(waits): return square(waits)", "has no square"),
        ("a", "def f(waits=print()): return 1", "defaults"),
        ("a", VERSIONS["helper"], "one function"),
    ]:
        with pytest.raises(CourseError, match=problem):
            desk.keep(group.id, name, code)
    desk.keep(group.id, "longest_wait", desk.draft(group.id))
    assert read_standings(desk.course, "ps3").students["loop"].has_score
    room.run("course", "tabulate", "ps3")
    room.submit("late", notebook(exponential_mle="def exponential_mle(waits):\n    return 1 / max(waits) ** 2"))
    room.run("course", "grade", "ps3")
    for student in ("loop", "late"):
        assert room.record(student)["untaught"]["exponential_mle_test"]["cause"] == "longest_wait"
        assert room.points(student)["exponential_mle_test"] == 2
