"""A question's rubric as the page shows it, and editing it there. An edit is made in the source notebook."""

from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta

from coursegrader.gradebook.catching_up import adopt_rubric
from coursegrader.gradebook.schemes import Written, written_questions
from coursegrader.marking.question import Points
from coursegrader.model.course import Course
from coursegrader.model.digest import digest_of
from coursegrader.model.display import for_page
from coursegrader.model.errors import CourseError
from coursegrader.model.rubric import Item, Passage, Rubric
from coursegrader.model.standing import CellKey
from coursegrader.model.ticks import TickFiles


@dataclass
class Line:
    """An item, or else text for markers."""

    html: str
    item: Item | None


@dataclass
class Scheme:
    points: float
    lines: list[Line]
    version: str


@dataclass
class Edit:
    """With no id it adds an item, and with no words it deletes one."""

    version: str
    id: int | None
    points: Points
    words: Annotated[str, Meta(max_length=2000)]


def version_of(rubric: Rubric) -> str:
    return digest_of(rubric)[:20]


def current_rubric(course: Course, assignment: str, question: Written) -> Rubric:
    """The marks are first brought into line with any edit to the source."""
    files = TickFiles(course, assignment)
    known = files.rubrics().get(question.key)
    if known and known.following(question.points, question.items()) == known:
        return known
    with course.locked():
        question = written_questions(course, assignment)[question.key]
        rubric = files.rubrics().get(question.key, Rubric()).following(question.points, question.items())
        adopt_rubric(course, assignment, question.key, rubric)
    return rubric


def scheme_of(question: Written, rubric: Rubric) -> Scheme:
    items = iter(rubric.items)
    attachments = question.cell.get("attachments", {})
    lines = []
    for passage in question.passages():
        item = next(items) if passage.item else None
        text = item.words if item else "\n".join(passage.lines).strip()
        if text:
            lines.append(Line(str(for_page.question(text, attachments)), item))
    return Scheme(rubric.points, lines, version_of(rubric))


def edit_rubric(course: Course, assignment: str, key: CellKey, edit: Edit) -> int:
    """Returns how many scores changed."""
    with course.locked():
        question = written_questions(course, assignment)[key]
        rubric = current_rubric(course, assignment, question)
        if edit.version != version_of(rubric) or edit.id not in (None, *(item.id for item in rubric.items)):
            raise CourseError("Someone else has just changed the rubric. Look at it, and then make your change again.")
        item = Item(edit.points, " ".join(edit.words.split()))
        passages = question.passages()
        positions = [position for position, passage in enumerate(passages) if passage.item]
        places = {known.id: position for known, position in zip(rubric.items, positions, strict=True)}
        if edit.id is not None and item.words:
            passages[places[edit.id]] = Passage([item.line()], item)
        elif edit.id is not None:
            del passages[places[edit.id]]
        elif item.words:
            passages.insert(positions[-1] + 1 if positions else len(passages), Passage([item.line()], item))
        question.write_scheme(passages)
        deleted = None if item.words else edit.id
        return adopt_rubric(course, assignment, key, rubric.following(question.points, question.items(), deleted))
