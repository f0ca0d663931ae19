"""What the feedback page and the report share: templates, and maths without a network."""

import html
import json
import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined, select_autoescape
from latex2mathml.converter import convert
from markupsafe import Markup
from nbconvert.filters.markdown_mistune import IPythonRenderer

from coursegrader.model import safe_html
from coursegrader.model.standing import Status
from helpers.checks.verdict import marked_up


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


@dataclass(frozen=True)
class Display:
    """How each kind of text becomes safe HTML."""

    renderer: type[IPythonRenderer]

    def question(self, text: str, attachments: dict[str, Any]) -> Markup:
        return Markup(safe_html.from_markdown(text, attachments, self.renderer))

    def answer(self, text: str) -> Markup:
        return Markup(safe_html.from_markdown(text, renderer=self.renderer))

    def comment(self, text: str) -> Markup:
        return Markup(safe_html.from_markdown(text, renderer=self.renderer))


for_page = Display(_MathmlRenderer)
for_jupyter = Display(IPythonRenderer)


def one_block(markup: str) -> str:
    return "<div>" + re.sub(r"[\n\r]", "&#10;", markup) + "</div>"


TEMPLATES = Environment(
    loader=PackageLoader("coursegrader.results"),
    autoescape=select_autoescape(),
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
TEMPLATES.filters |= {
    "sentence": lambda text: Markup(marked_up(text)),
    "points": lambda value: f"{round(value, 2):g}",
}
TEMPLATES.globals["Status"] = Status


@cache
def section_titles(root: Path) -> dict[str, str]:
    """A pointer such as "lesson 3, section 3.5, Summarising the posterior" for each section's number."""
    lessons = [json.loads(path.read_bytes()) for path in root.glob("notebooks/*.ipynb")]
    text = "\n".join("".join(cell["source"]) for lesson in lessons for cell in lesson["cells"])
    return {
        f"{lesson}.{section}": f"lesson {lesson}, section {lesson}.{section}, “{title}”"
        for lesson, section, title in re.findall(r"^## (\d+)\.(\d+) (.*)$", text, re.MULTILINE)
    }
