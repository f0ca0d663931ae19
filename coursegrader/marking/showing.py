"""A question and the answers to it, as HTML that can neither run nor fetch anything."""

import html
import json
from collections import Counter
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path

from coursegrader.gradebook.items import Item, Outline
from coursegrader.gradebook.plots import pictures
from coursegrader.gradebook.schemes import Written
from coursegrader.marking.own_results import own_results, sections_before
from coursegrader.marking.question import Question, State
from coursegrader.model.display import for_page
from coursegrader.model.marked import load_marked
from coursegrader.model.record import Record
from coursegrader.model.shown_answers import ShownAnswers
from coursegrader.model.standing import CellKey

_NOTEBOOKS_COMPARED = 5


@dataclass
class Shown:
    answer: str
    """The digest that a mark on this answer carries."""
    html: str
    earlier: str
    """The answer that an outdated mark was given to, if it was another."""


def shown_answers(question: Question, written: Written, outline: Outline, ids: list[str]) -> dict[str, Shown]:
    notebook, cell = question.key
    rubric = question.rubric()
    sections = sections_before(outline, outline.owners[cell])
    shown = {}
    for entry in question.book.entries(question.key, ids):
        record = question.record(entry)
        if record is None:
            continue
        row = question.row(entry, record, rubric)
        folder = question.course.folder("autograded", question.assignment, entry.student)
        earlier = ""
        if row.mark.state == State.OUTDATED and cell in record.rewritten:
            earlier = _earlier(folder, question, written.is_code, record.answers.get(cell, "").strip())
        answers = ShownAnswers(folder, notebook)
        page = _answer(answers, record, written) + _parts_before(answers, outline, question.key)
        if page:
            page += own_results(answers, record, sections)
        shown[entry.id] = Shown(row.answer, page, earlier)
    return shown


def _parts_before(answers: ShownAnswers, outline: Outline, key: CellKey) -> str:
    """A notebook with no autograded test is one piece of work, whose parts make sense only after the earlier ones."""
    if not all(item.graded.is_answer for item in outline.items):
        return ""
    folded = []
    for item in takewhile(lambda item: item.key != key, outline.items):
        if answer := answers.html(item.graded.name, with_printout=True):
            folded.append(f"<details><summary>{html.escape(item.title)}</summary>{answer}</details>")
    if not folded:
        return ""
    return "<hr><p><em>This student’s earlier parts</em></p>" + "".join(folded)


def _answer(answers: ShownAnswers, record: Record, written: Written) -> str:
    cell = written.key[1]
    if cell in record.answers:
        return answers.html(cell, with_printout=True)
    if not written.is_task:
        return ""
    parts = [answers.html(name, with_printout=True) for name in record.answers]
    return "<hr>".join(["<p><em>Nothing follows this task, so here are all the notebook’s answers.</em></p>", *parts])


def _earlier(folder: Path, question: Question, is_code: bool, present: str) -> str:
    notebook, cell = question.key
    marked = load_marked(folder).notebooks.get(notebook, {}).get(cell)
    if marked is None or marked.answer.cells.get(cell, "") == present:
        return ""
    text = marked.answer.cells.get(cell) or "(blank)"
    return _code(text) if is_code else str(for_page.answer(text))


def model_answer(written: Written) -> str:
    """A task's cell holds its question, and no answer."""
    if written.is_task:
        return ""
    if written.is_code:
        return _code(written.worked)
    return str(for_page.question(written.worked, written.cell.get("attachments", {})))


def _code(text: str) -> str:
    return f"<pre><code>{html.escape(text)}</code></pre>"


def prompt(outline: Outline, item: Item, folders: list[Path]) -> str:
    """The question's text, after the figures that its own cells draw in most of a few students' notebooks."""
    drawn = Counter(_figures(outline, item, folder) for folder in folders[:_NOTEBOOKS_COMPARED])
    figures = max(drawn, key=lambda found: (bool(found), drawn[found]), default=())
    images = "".join(f'<img src="{html.escape(figure)}" alt="The question’s figure">' for figure in figures)
    return images + str(for_page.question(item.prompt, item.attachments))


def _figures(outline: Outline, item: Item, folder: Path) -> tuple[str, ...]:
    path = folder / f"{outline.master.name}.ipynb"
    if not path.is_file():
        return ()
    figures = []
    results = set()
    for section in sections_before(outline, item):
        results.update(section.given_code)
    for cell in json.loads(path.read_bytes())["cells"]:
        flags = cell["metadata"].get("nbgrader", {})
        name = flags.get("grade_id")
        if outline.owners.get(name) is item and name not in results and not flags.get("solution"):
            figures += pictures(cell.get("outputs", []))
    return tuple(figures)
