"""Whatever happens in whatever order, the standings are those of a simple model that remembers everything."""

import json
import random
from collections import Counter
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from zipfile import ZipFile
from zoneinfo import ZoneInfo

import pytest

from coursegrader.gradebook.deadlines import extend, set_deadline, set_due
from coursegrader.gradebook.due import take_up_edits
from coursegrader.lms.importing import import_download
from coursegrader.model.adjustments import Drop, adjusting
from coursegrader.model.stamps import write_time
from coursegrader.model.standing import Status
from coursegrader.results.decisions import accept_held, drop_question
from tests.coursegrader.grading.tiny_course import NEEDS_A_PACKAGE, UNREADABLE, TinyCourse

# The model counts in days of March 2027. Deadlines are at 18:00 in Chicago, whose clocks go forward on the 14th.
CANVAS_STUDENT = "7"
STUDENTS = ("ada", ".dot", CANVAS_STUDENT)


def evening(day, minutes=0):
    local = datetime(2027, 3, day, 18, tzinfo=ZoneInfo("America/Chicago")) + timedelta(minutes=minutes)
    return local.astimezone(UTC).replace(tzinfo=None)


@dataclass(frozen=True)
class Tests:
    __test__ = False
    wanted: str = "right"
    test_points: int = 6
    essay_points: int = 10


@dataclass(frozen=True)
class Result:
    work: tuple
    tests: Tests
    surroundings: tuple
    is_held: bool


@dataclass
class Student:
    work: tuple | None = None
    result: Result | None = None
    has_failed: bool = False
    is_due: bool = False
    mark: tuple | None = None
    """The score, the essay that it was for, and the points that it was out of."""
    accepted: tuple | None = None
    day: int | None = None
    """The first evening by which the work was in."""
    lacks_time: bool = False
    extension: int = 0
    own_deadline: int = 0
    is_excused: bool = False


class Term:
    """Each step is taken in the real course and in the model."""

    def __init__(self, root, seed):
        self.real = TinyCourse(root)
        self.course = self.real.course
        self.pick = random.Random(seed).choice
        self.students = {name: Student() for name in STUDENTS}
        self.source = self.generated = Tests()
        self.surroundings = {"data": "1", "helpers": "1", "seconds": 30}
        self.deadline = None
        self.drop = None
        self._surround()
        take_up_edits(self.course, "hw")

    def anyone(self):
        name = self.pick(STUDENTS)
        return name, self.students[name]

    def hand_in(self):
        name, student = self.anyone()
        code = self.pick(["right", "right", "right", "other", UNREADABLE, NEEDS_A_PACKAGE])
        work = (code, self.pick(["Because.", "Because.", "No idea.", ""]))
        if name != CANVAS_STUDENT:
            student.day = self.pick([12, 13, 14, 15])
            self.real.submit(name, *work, time=evening(student.day, self.pick([0, -30, -1410 + 60])))
        elif work != student.work:
            with ZipFile(self.real.root / "download.zip", "w") as archive:
                archive.writestr(f"synthetic_LATE_{name}_1_hw.ipynb", json.dumps(work))
            import_download(self.course, "hw", self.real.root / "download.zip", None)
            student.lacks_time = student.is_due = True
            student.has_failed = False
        student.work = work

    def record_time(self):
        student = self.students[CANVAS_STUDENT]
        if student.work:
            student.day = self.pick([day for day in (13, 14, 15, 16, 17) if day != student.day])
            folder = self.course.folder("submitted", "hw", CANVAS_STUDENT)
            write_time(folder, evening(student.day, -self.pick(range(1, 1000))))
            student.lacks_time = False

    def edit_tests(self):
        self.source = Tests(self.pick(["right", "other"]), self.pick([6, 3]), self.pick([10, 10, 5]))
        self.real.author(**vars(self.source))

    def edit_surroundings(self):
        name = self.pick(list(self.surroundings))
        self.surroundings[name] = self.pick([30, 60] if name == "seconds" else ["1", "2"])
        self._surround()

    def _surround(self):
        (self.real.root / "data/table.csv").write_text(self.surroundings["data"])
        (self.real.root / "helpers/own.py").write_text(self.surroundings["helpers"])
        self.course.config.Grading.seconds = self.surroundings["seconds"]

    def change_what_cannot_matter(self):
        self.course.config.Grading.workers = self.pick([1, 2, 3])
        (self.real.root / "helpers/__pycache__").mkdir(exist_ok=True)
        (self.real.root / "helpers/__pycache__/own.pyc").write_text(self.pick("abc"))
        self._surround()

    def install_or_remove_package(self):
        self.real.has_package = not self.real.has_package

    def generate(self):
        take_up_edits(self.course, "hw")
        self.generated = self.source

    def course_grade(self):
        self.generate()
        self.autograde()

    def autograde(self):
        force = self.pick([False, False, False, True])
        due = set()
        for name, student in self.students.items():
            if student.work and (force or self.is_stale(student) or self.is_held(student)):
                due.add(name)
                is_held = student.work[0] == NEEDS_A_PACKAGE and not self.real.has_package
                student.has_failed = student.work[0] == UNREADABLE
                result = Result(student.work, self.generated, tuple(self.surroundings.values()), is_held)
                student.result = None if student.has_failed else result
                student.is_due = False
        assert set(self.real.grade(force, take_up=False)) == due
        graded = {name: student for name, student in self.students.items() if student.result}
        assert self.real.flagged() & graded.keys() == {name for name in graded if self.needs_mark(graded[name])}

    def mark(self):
        name, student = self.anyone()
        if student.result:
            # Formgrader shows the result that there is, stale or not, and allows no more than the gradebook's points.
            most = min(student.result.tests.essay_points, self.generated.essay_points)
            student.mark = (self.pick([most, 2]), student.result.work[1], student.result.tests.essay_points)
            self.real.mark(name, student.mark[0], f"On {student.mark[1]!r}.")

    def accept(self):
        name, student = self.anyone()
        if student.result and student.result.is_held:
            accept_held(self.course, "hw", [name], undo=False)
            student.accepted = student.result.work

    def move_deadline(self):
        self.deadline = self.pick([None, 12, 13, 13])
        set_deadline(self.course, "hw", evening(self.deadline) if self.deadline else None)

    def give_time(self):
        name, student = self.anyone()
        way = self.pick(["extend", "extend", "own deadline", "excuse"])
        if way == "extend":
            student.extension = self.pick([0, 1, 2])
            extend(self.course, "hw", [name], student.extension)
        elif way == "own deadline":
            student.own_deadline = self.pick([0, 14])
            set_due(self.course, "hw", {name: evening(14) if student.own_deadline else None})
        else:
            student.is_excused = not student.is_excused
            with adjusting(self.course, "hw") as adjustments:
                adjustments.excused = [name for name in STUDENTS if self.students[name].is_excused]

    def drop_or_restore(self):
        self.drop = None if self.drop else self.pick(list(Drop))
        drop_question(self.course, "hw", "essay", self.drop)

    def is_stale(self, student):
        result = student.result
        now = (student.work, self.generated, tuple(self.surroundings.values()))
        return student.is_due or not result or (result.work, result.tests, result.surroundings) != now

    def is_held(self, student):
        return student.result.is_held and student.accepted != student.result.work

    def needs_mark(self, student):
        essay = student.result.work[1]
        if student.mark:
            return student.mark[1:] != (essay, student.result.tests.essay_points)
        return bool(essay)

    def expected(self, name):
        student = self.students[name]
        if not student.work:
            return Status.MISSING, None
        if student.has_failed:
            return Status.FAILED, None
        if self.is_stale(student) or self.source != self.generated:
            return Status.UNGRADED, None
        is_unsettled = name == CANVAS_STUDENT and (student.lacks_time or not self.deadline)
        if self.is_held(student) or (is_unsettled and not student.is_excused):
            return Status.HELD, None
        score = self.generated.test_points if student.work[0] == self.generated.wanted else 0
        if self.drop == Drop.CREDITED:
            score += self.generated.essay_points
        elif not self.drop and student.mark and not self.needs_mark(student):
            score += student.mark[0]
        if self.deadline and not student.is_excused:
            days_late = max(student.day - max(self.deadline + student.extension, student.own_deadline), 0)
            score *= 1 - days_late / 10
        return Status.AWAITING if self.needs_mark(student) and not self.drop else Status.GRADED, pytest.approx(score)


STEPS = {
    Term.hand_in: 6,
    Term.course_grade: 6,
    Term.mark: 6,
    Term.autograde: 2,
    Term.give_time: 3,
    Term.record_time: 2,
    Term.move_deadline: 2,
    Term.edit_tests: 1,
    Term.edit_surroundings: 1,
    Term.change_what_cannot_matter: 1,
    Term.install_or_remove_package: 1,
    Term.generate: 1,
    Term.accept: 1,
    Term.drop_or_restore: 1,
}


@pytest.mark.parametrize("seed", [0])
def test_any_order_of_events_gives_the_models_standings(tmp_path, seed):
    term = Term(tmp_path, seed)
    seen = Counter()
    for number, step in enumerate(random.Random(seed).choices(list(STEPS), list(STEPS.values()), k=150)):
        step(term)
        standings = term.real.standings()
        for name, student in term.students.items():
            if name not in standings:
                assert student.work is None
                continue
            standing = standings[name]
            found = (standing.status, standing.score if standing.has_score else None)
            assert found == term.expected(name), f"{name} after step {number}, {step.__name__}: {student}"
            if standing.has_score and standing.comments:
                assert list(standing.comments.values()) == [f"On {student.work[1]!r}."]
            seen[standing.status] += 1
    assert seen.keys() >= set(Status) - {Status.MISSING}
