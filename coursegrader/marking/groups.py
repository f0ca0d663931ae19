"""Wrong code that no listed mistake explains, grouped by what it returns, and the hint that a group is given."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Annotated

from msgspec import Meta

from coursegrader.gradebook.catching_up import apply_hints, class_records
from coursegrader.marking.question import Points
from coursegrader.model.adjustments import load_adjustments
from coursegrader.model.course import Course
from coursegrader.model.digest import digest_of
from coursegrader.model.errors import CourseError
from coursegrader.model.record import Record
from coursegrader.model.taught import Hint, load_hints, own_verdict, save_hints
from helpers.checks.verdict import Verdict, marked_up

_MOST_VERSIONS = 20


@dataclass
class Teaching:
    """No words means no hint."""

    words: Annotated[str, Meta(max_length=2000)] = ""
    points: Points = 0


@dataclass
class Version:
    code: str
    count: int


@dataclass
class Group:
    id: str
    notebook: str
    cell: str
    returned: str
    exercise: str
    points: float
    earned: float
    said: str
    """What the check says of it, as HTML."""
    picture: str
    teaching: Teaching
    kept_as: str
    students: list[str] = field(default_factory=list)
    versions: list[Version] = field(default_factory=list)
    more_versions: int = 0


@dataclass
class Lesson:
    group: str
    teaching: Teaching
    seen: Teaching


def find_groups(course: Course, assignment: str) -> list[Group]:
    """The largest come first."""
    hints = load_hints(course, assignment)
    dropped = load_adjustments(course, assignment).dropped
    groups: dict[str, Group] = {}
    codes: dict[str, Counter[str]] = {}
    for (student, notebook), record in class_records(course, assignment).items():
        for cell in record.questions.keys() - dropped.get(notebook, {}).keys():
            verdict = own_verdict(record, cell)
            fitting = [hint for hint in hints if (hint.notebook, hint.cell) == (notebook, cell) and hint.covers(record)]
            if verdict is None or not (fitting or verdict.returned):
                continue
            hint = fitting[0] if fitting else Hint(_group_id(notebook, cell, verdict), notebook, cell)
            if hint.id not in groups:
                groups[hint.id] = _group(hint, record, verdict)
                codes[hint.id] = Counter()
            groups[hint.id].students.append(student)
            answers = [record.answers.get(name, "").strip() for name in record.questions[cell].answer_cells]
            codes[hint.id]["\n\n".join(answers)] += 1
    for group in groups.values():
        ranked = sorted(codes[group.id].items(), key=lambda version: (-version[1], len(version[0])))
        group.versions = [Version(code, count) for code, count in ranked[:_MOST_VERSIONS]]
        group.more_versions = len(ranked) - len(group.versions)
    return sorted(groups.values(), key=lambda group: (-len(group.students), group.cell, group.id))


def _group_id(notebook: str, cell: str, verdict: Verdict) -> str:
    return digest_of((notebook, cell, verdict.returned))[:12]


def _group(hint: Hint, record: Record, verdict: Verdict) -> Group:
    question = record.questions[hint.cell]
    return Group(
        id=hint.id,
        notebook=hint.notebook,
        cell=hint.cell,
        returned=verdict.returned,
        exercise=", ".join(question.answer_cells) or hint.cell,
        points=question.points,
        earned=verdict.score,
        said=marked_up(verdict.message),
        picture=verdict.picture,
        teaching=Teaching(hint.words, round(hint.share * question.points, 2)),
        kept_as=hint.kept_as,
    )


def find_group(course: Course, assignment: str, identifier: str) -> Group:
    for group in find_groups(course, assignment):
        if group.id == identifier:
            return group
    raise CourseError("This group is no longer there, since the work has been graded again. Reload the page.")


def teach_group(course: Course, assignment: str, lesson: Lesson) -> None:
    with course.locked():
        group = find_group(course, assignment, lesson.group)
        if group.teaching != lesson.seen:
            raise CourseError(f"Someone else has just changed this hint to “{group.teaching.words}”. Reload the page.")
        if not 0 <= lesson.teaching.points <= group.points:
            raise CourseError(f"The points must be from 0 to {group.points:g}.")
        hints = {hint.id: hint for hint in load_hints(course, assignment)}
        hint = hints.setdefault(group.id, Hint(group.id, group.notebook, group.cell, returned=[group.returned]))
        hint.words = " ".join(lesson.teaching.words.split())
        hint.share = lesson.teaching.points / group.points if group.points else 0
        save_hints(course, assignment, [hint for hint in hints.values() if hint.words])
        apply_hints(course, assignment)
