"""Questions, answers and comments as HTML for a page's template."""

from typing import Any

from markupsafe import Markup

from coursegrader.model import safe_html
from coursegrader.model.pictures import Pictures


class Display:
    def question(self, text: str, attachments: dict[str, Any]) -> Markup:
        """Its author saw it in Jupyter, where a paragraph's lines run together."""
        return Markup(safe_html.from_markdown(text, Pictures(attachments), keep_line_breaks=False))

    def comment(self, text: str) -> Markup:
        return Markup(safe_html.from_markdown(text))

    answer = comment


for_page = Display()
