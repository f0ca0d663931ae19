"""An assignment as a list of questions, each with a heading that a student will recognise."""

import json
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

_HEADING = re.compile(r"\A\s*#+ +(.*?)(?: *[(\[][\d.]+ (?:points?|pts?|marks?)[)\]])? *$", re.MULTILINE)


@dataclass
class Item:
    """A graded cell, with the question and the answer cells that lead up to it."""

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
        return self.graded.table.name if self.graded.table else ""


@dataclass
class Outline:
    """One notebook's questions."""

    master: Master
    items: list[Item]
    owners: dict[str, Item]
    """The question that each of nbgrader's cells is part of."""


def outlines(course: Course, assignment: str) -> list[Outline]:
    with open_gradebook(course) as gradebook:
        masters = load_masters(course, gradebook, assignment)
    return [_outline(master, _released_cells(course, master)) for master in masters]


def _released_cells(course: Course, master: Master) -> list[dict[str, Any]]:
    path = course.folder("release", master.assignment) / f"{master.name}.ipynb"
    return json.loads(path.read_bytes())["cells"] if path.exists() else []


def _outline(master: Master, released: list[dict[str, Any]]) -> Outline:
    above = _untracked_text_above(released, {slot.name for slot in master.slots})
    attachments = {name: data for cell in released for name, data in cell.get("attachments", {}).items()}
    outline = Outline(master, [], {})
    title = ""
    prompt: list[str] = []
    cells: list[Slot] = []
    for slot in master.slots:
        texts = above.get(slot.name, [])
        if slot.kind == "markdown" and not slot.is_answer:
            texts = [*texts, slot.released]
        for text in texts:
            if heading := _HEADING.match(text):
                title, prompt = heading[1], []
            prompt.append(_HEADING.sub("", text))
        cells.append(slot)
        if slot.points is not None:
            answers = [cell for cell in cells if cell.is_answer]
            item = Item(master.name, slot, answers, title, "\n\n".join(prompt).strip(), attachments)
            outline.items.append(item)
            outline.owners |= {cell.name: item for cell in cells}
            cells, prompt = [], []
    if outline.items:
        outline.items[-1].answers += [cell for cell in cells if cell.is_answer]
        outline.owners |= {cell.name: outline.items[-1] for cell in cells}
    _tell_apart(outline.items)
    return outline


def _untracked_text_above(cells: list[dict[str, Any]], tracked: set[str]) -> dict[str, list[str]]:
    """Most courses do not give their questions an nbgrader id."""
    above = {}
    texts: list[str] = []
    for cell in cells:
        name = cell["metadata"].get("nbgrader", {}).get("grade_id")
        if name in tracked:
            above[name], texts = texts, []
        elif cell["cell_type"] == "markdown":
            texts.append("".join(cell["source"]))
    return above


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
