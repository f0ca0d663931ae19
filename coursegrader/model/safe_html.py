"""Students' Markdown and HTML, reduced to markup that can neither run nor fetch anything."""

import re
from typing import Any

import nh3
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath

_MATHML = """math mrow mi mn mo ms mtext mspace msub msup msubsup mfrac msqrt mroot mover munder munderover
    mtable mtr mtd mstyle mpadded mphantom menclose"""
_MATHML_ATTRIBUTES = """display displaystyle mathvariant stretchy fence form accent width lspace rspace
    linethickness columnalign minsize maxsize"""
_EMBEDDED_PICTURE = re.compile(r"data:image/(png|jpeg|gif);base64,")


def _safe_address(tag: str, attribute: str, value: str) -> str | None:
    if attribute == "src":
        return value if _EMBEDDED_PICTURE.match(value) else None
    if attribute == "href":
        return value if value.startswith(("http://", "https://")) else None
    return value


_CLEANER = nh3.Cleaner(
    tags=nh3.ALLOWED_TAGS | set(_MATHML.split()),
    attributes=nh3.ALLOWED_ATTRIBUTES | {tag: set(_MATHML_ATTRIBUTES.split()) for tag in _MATHML.split()},
    attribute_filter=_safe_address,
    url_schemes={"http", "https", "data"},
)


def clean(markup: str) -> str:
    return _CLEANER.clean(markup)


def from_markdown(
    text: str, attachments: dict[str, Any] | None = None, renderer: type[IPythonRenderer] = IPythonRenderer
) -> str:
    try:
        rendering = renderer(escape=False, attachments=attachments or {}, exclude_anchor_links=True)
        return clean(MarkdownWithMath(renderer=rendering).render(text))
    except Exception:  # A missing attachment, or nesting too deep for the parser: the text still gets read.
        return f"<pre>{nh3.clean_text(text)}</pre>"
