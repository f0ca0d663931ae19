"""Feedback as a file of a given kind, for a system that renames it to what the student uploaded."""

import io
import json
import textwrap
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from zipfile import ZIP_DEFLATED, ZipFile

_LINES_A_PAGE = 60


@dataclass
class Feedback:
    """One student's feedback."""

    pages: dict[str, bytes]
    """A web page for each notebook, by file name."""
    cells: Callable[[], list[str]]
    """The same as Markdown cells."""
    text: Callable[[], str]


def zipped(files: dict[str, bytes]) -> bytes:
    content = io.BytesIO()
    with ZipFile(content, "w", ZIP_DEFLATED) as archive:
        for name, file in files.items():
            archive.writestr(name, file)
    return content.getvalue()


def _notebook(feedback: Feedback) -> bytes:
    cells = []
    for number, source in enumerate(feedback.cells()):
        cells.append({"cell_type": "markdown", "id": f"feedback-{number}", "metadata": {}, "source": source})
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    return json.dumps({"cells": cells, "metadata": {"kernelspec": kernel}, "nbformat": 4, "nbformat_minor": 5}).encode()


def _pdf(feedback: Feedback) -> bytes:
    from matplotlib.backends.backend_pdf import PdfPages
    from matplotlib.figure import Figure

    lines = []
    for paragraph in feedback.text().splitlines():
        lines += textwrap.wrap(paragraph, 90) or [""]
    content = io.BytesIO()
    # Matplotlib warns of each letter that its font lacks.
    with warnings.catch_warnings(action="ignore"), PdfPages(content) as document:
        for start in range(0, len(lines), _LINES_A_PAGE):
            page = Figure(figsize=(8.3, 11))
            text = "\n".join(lines[start : start + _LINES_A_PAGE])
            page.text(0.08, 0.94, text, va="top", size=9, family="monospace", parse_math=False)
            document.savefig(page)
    return content.getvalue()


def _text(feedback: Feedback) -> bytes:
    return feedback.text().encode(errors="replace")


WRITERS: dict[str, Callable[[Feedback], bytes]] = {
    ".ipynb": _notebook,
    ".json": _notebook,
    ".html": lambda feedback: b"".join(feedback.pages.values()),
    ".zip": lambda feedback: zipped(feedback.pages),
    ".pdf": _pdf,
    ".py": _text,
    ".txt": _text,
    ".md": _text,
}
"""By the suffix of the uploaded file."""
