"""An assignment as a list of questions, each with a heading that a student will recognise."""

import re
from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from coursegrader.gradebook.masters import load_masters
from coursegrader.gradebook.opening import open_gradebook
from coursegrader.model.course import Course
from coursegrader.model.master import Master
from coursegrader.model.slot import Slot
from coursegrader.model.standing import CellKey

_POINTS = r" *[(\[][\d.]+ (?:points?|pts?|marks?)[)\]]"
_FIRST_HEADING = re.compile(rf"\s*(?:-{{3,}}\s+)?#+ +(.*?)(?:{_POINTS})? *$", re.MULTILINE)
_HEADING_WITH_POINTS = re.compile(rf"^#+ +(.*?){_POINTS} *$", re.MULTILINE)


@dataclass
class Item:
    """A graded cell, with the question that leads up to it and the answers that it grades."""

    notebook: str
    graded: Slot
    answers: list[Slot]
    title: str
    prompt: str
    attachments: dict[str, Any] = field(default_factory=dict)

    @property
    def key(self) -> CellKey:
        return self.notebook, self.graded.name

    @property
    def name(self) -> str:
        """What the student's code calls it, if anything."""
        return self.graded.checked_name


@dataclass
class Outline:
    """One notebook's questions."""

    master: Master
    items: list[Item]
    owners: dict[str, Item]
    """The question that each of nbgrader's cells is part of."""


def outlines(course: Course, assignment: str) -> list[Outline]:
    with open_gradebook(course) as gradebook:
        return [_outline(master) for master in load_masters(course, gradebook, assignment)]


def _outline(master: Master) -> Outline:
    outline = Outline(master, [], {})
    title = ""
    prompt: list[str] = []
    attachments: dict[str, Any] = {}
    slots: list[Slot] = []
    for place in master.places:
        slot = place if isinstance(place, Slot) else None
        if place.kind == "markdown" and not (slot and slot.is_answer):
            heading, text = _split_heading(place.released)
            if heading:
                title, prompt = heading, []
            prompt.append(text)
            attachments |= slot.attachments if slot else master.attachments.get(place.released.strip(), {})
        if slot is None:
            continue
        slots.append(slot)
        if slot.points is not None:
            answers = [slot] if slot.is_task else list(slot.answers)
            item = Item(master.name, slot, answers, title, "\n\n".join(prompt).strip(), attachments)
            outline.items.append(item)
            outline.owners |= {cell.name: item for cell in slots}
            slots, prompt, attachments = [], [], {}
    if outline.items:
        outline.owners |= {cell.name: outline.items[-1] for cell in slots}
        _add_ungraded_answers(outline)
    _tell_apart(outline.items)
    return outline


def _split_heading(text: str) -> tuple[str, str]:
    """The heading that a cell opens with, or a later one that states points, and the cell without them."""
    first = _FIRST_HEADING.match(text)
    if first is None:
        return "", text
    rest = text[first.end() :]
    later = _HEADING_WITH_POINTS.search(rest)
    if later and not _HEADING_WITH_POINTS.search(first[0]):
        return later[1], rest[: later.start()] + rest[later.end() :]
    return first[1], rest


def _add_ungraded_answers(outline: Outline) -> None:
    """A marker can comment on an answer that no test reads."""
    graded = {answer for item in outline.items for answer in item.answers}
    for slot in outline.master.slots:
        if slot.is_answer and slot not in graded:
            outline.owners[slot.name].answers.append(slot)


def _tell_apart(items: list[Item]) -> None:
    """A cell's id, such as cell-8f3a, means nothing to a student."""
    totals = Counter(item.title for item in items)
    seen: Counter[str] = Counter()
    for number, item in enumerate(items, 1):
        seen[item.title] += 1
        if not item.title:
            item.title = f"Question {number}"
        elif totals[item.title] > 1:
            item.title = f"{item.title}, part {seen[item.title]}"
