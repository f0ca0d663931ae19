"""Questions, answers and comments as HTML: for a page that has no network, or for Jupyter, which sets maths itself."""

import html
import re
from dataclasses import dataclass
from typing import Any

from latex2mathml.converter import convert
from markupsafe import Markup
from nbconvert.filters.markdown_mistune import IPythonRenderer

from coursegrader.model import safe_html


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
