"""The colouring of code on Formgrader's page of a submission."""

from typing import Any

from nbconvert.filters import Highlight2HTML

_LONGEST_COLOURED_TEST = 2000
_as_html = Highlight2HTML(pygments_lexer="python")


def highlight(source: str, language: str | None = None, metadata: dict[str, Any] | None = None) -> str:
    """A long test stays plain, in a short box. Colouring its numbers would be most of the wait for the page."""
    flags = (metadata or {}).get("nbgrader", {})
    is_test = flags.get("grade") and not flags.get("solution")
    if is_test and len(source) > _LONGEST_COLOURED_TEST:
        return f'<div style="max-height: 12em; overflow: auto">{_as_html(source, "text")}</div>'
    return str(_as_html(source, language, metadata))
