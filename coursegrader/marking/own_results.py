"""What a student's code made of the real data, which their written conclusion rests on."""

import html
import re
from dataclasses import dataclass, field

from coursegrader.gradebook.items import Item, Outline
from coursegrader.model.record import Record
from coursegrader.model.shown_answers import ShownAnswers
from coursegrader.model.slot import Slot
from helpers.checks.verdict import Status

_HEADING = re.compile(r"^#+ +(.*)", re.MULTILINE)


@dataclass
class Section:
    """The cells from one heading to the next."""

    title: str
    tests: list[str] = field(default_factory=list)
    given_code: list[str] = field(default_factory=list)


def sections_before(outline: Outline, question: Item) -> list[Section]:
    """Those from the first test on, whose given cells may use the student's code. The question's own is left out."""
    sections = [Section("")]
    for place in outline.master.places:
        if place.kind == "markdown" and (headings := _HEADING.findall(place.released)):
            sections.append(Section(headings[-1]))
        if place is question.graded:
            break
        if not isinstance(place, Slot) or place.kind != "code":
            continue
        if place.is_test:
            sections[-1].tests.append(place.name)
        elif not place.is_exercise and any(section.tests for section in sections):
            sections[-1].given_code.append(place.name)
    return sections[:-1]


def own_results(answers: ShownAnswers, record: Record, sections: list[Section]) -> str:
    parts = []
    for section in sections:
        outputs = "".join(answers.output(name) for name in section.given_code)
        if not outputs:
            continue
        title = html.escape(section.title)
        verdicts = [record.verdicts[name] for name in section.tests if name in record.verdicts]
        if any(verdict.status != Status.RIGHT for verdict in verdicts):
            title = f"{title}: lost points"
        parts.append(f"<h4>{title}</h4>{outputs}")
    if not parts:
        return ""
    return f"<hr><details><summary>This student’s own results</summary>{''.join(parts)}</details>"
