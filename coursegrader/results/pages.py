"""What the feedback page and the report share: templates, maths without a network, and the list of exercises."""

import html
import json
import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined
from latex2mathml.converter import convert
from markupsafe import Markup
from nbconvert.filters.markdown_mistune import IPythonRenderer

from coursegrader.gradebook.masters import load_masters
from coursegrader.gradebook.opening import open_gradebook
from coursegrader.model import safe_html
from coursegrader.model.course import Course
from coursegrader.model.master import Master
from coursegrader.model.slot import Slot
from helpers.checks.verdict import marked_up

_HEADING = re.compile(r"\A#+ (.*?)(?: \(\d+ points?\))?$", re.MULTILINE)


class _MathmlRenderer(IPythonRenderer):
    def inline_math(self, body: str) -> str:
        return _mathml(body, "inline")

    def block_math(self, body: str) -> str:
        return _mathml(body, "block")

    def latex_environment(self, name: str, body: str) -> str:
        return _mathml(rf"\begin{{{name}}}{body}\end{{{name}}}", "block")


def _mathml(latex: str, display: str) -> str:
    try:
        return convert(latex.replace("{aligned}", "{align*}"), display=display)
    except Exception:  # The converter has a dozen unrelated exceptions for LaTeX that does not parse.
        return f"<code>{html.escape(latex)}</code>"


def markdown(text: str) -> Markup:
    return Markup(safe_html.from_markdown(text, renderer=_MathmlRenderer))


TEMPLATES = Environment(
    loader=PackageLoader("coursegrader.results"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
TEMPLATES.filters |= {
    "markdown": markdown,
    "sentence": lambda text: Markup(marked_up(text)),
    "points": lambda value: f"{round(value, 2):g}",
}


@dataclass
class Item:
    """A graded cell, with the question and the answer cells that lead up to it."""

    notebook: str
    graded: Slot
    answers: list[Slot]
    title: str
    prompt: Markup

    @property
    def key(self) -> tuple[str, str]:
        return self.notebook, self.graded.name

    @property
    def name(self) -> str:
        return self.graded.name.removesuffix("_test")


def items_by_notebook(course: Course, assignment: str) -> dict[str, list[Item]]:
    with open_gradebook(course) as gradebook:
        return {master.name: _items(master) for master in load_masters(course, gradebook, assignment)}


def _items(master: Master) -> list[Item]:
    items, answers, prompt = [], list[Slot](), list[str]()
    for slot in master.slots:
        if slot.is_answer:
            answers.append(slot)
        elif slot.kind == "markdown":
            prompt = [slot.released] if slot.released.startswith("#") else [*prompt, slot.released]
        if slot.points is not None:
            text = "\n\n".join(prompt)
            title = heading[1] if (heading := _HEADING.search(text)) else ""
            items.append(Item(master.name, slot, answers, title, markdown(_HEADING.sub("", text))))
            answers, prompt = [], []
    if items:
        items[-1].answers += answers
    return items


@cache
def section_titles(root: Path) -> dict[str, str]:
    """A pointer such as "lesson 3, section 3.5, Summarising the posterior" for each section's number."""
    lessons = [json.loads(path.read_bytes()) for path in root.glob("notebooks/*.ipynb")]
    text = "\n".join("".join(cell["source"]) for lesson in lessons for cell in lesson["cells"])
    return {
        f"{lesson}.{section}": f"lesson {lesson}, section {lesson}.{section}, “{title}”"
        for lesson, section, title in re.findall(r"^## (\d+)\.(\d+) (.*)$", text, re.MULTILINE)
    }
