"""Fitting a notebook or a Markdown page to the handout that it goes into."""

import json
import re
from pathlib import Path
from string import Template
from urllib.parse import unquote, urlsplit

from nbformat import NotebookNode, read, v4, write

from coursegrader.model.notebooks import flags_of
from helpers.checks.notebook import WRITTEN_ANSWERS

_FIRST_ID = "course_files"
_FIRST_CELL = Template(Path(__file__).with_name("first_cell.py.template").read_text("utf-8").strip())
_CODE = r"(?s)(?P<code>```.*?```|`[^`\n]*`|\$\$.*?\$\$)"
_MARKDOWN_LINK = re.compile(
    rf"{_CODE}|(?<!!)\[(?P<words>[^\[\]]*)\]\((?P<target>[^()\s]+)(?: \"[^\"]*\")?\)", re.DOTALL
)
_HTML_LINK = re.compile(rf"{_CODE}|<a href=\"(?P<target>[^\"]+)\"[^>]*>(?P<words>.*?)</a>")


def fit_pages(root: Path) -> None:
    for path in root.rglob("*.md"):
        text = path.read_text("utf-8", "surrogateescape")
        path.write_text(_without_dead_links(text, path.parent), "utf-8", "surrogateescape")
    for path in root.rglob("*.ipynb"):
        _fit_notebook(path, path.parent.relative_to(root).as_posix())


def _fit_notebook(path: Path, place: str) -> None:
    notebook = read(path, 4)
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = _without_dead_links(cell.source, path.parent)
    code = [number for number, cell in enumerate(notebook.cells) if cell.cell_type == "code"]
    if code:
        folded = {"jupyter": {"source_hidden": True}, "cellView": "form", "id": _FIRST_ID}
        first = v4.new_code_cell(_FIRST_CELL.substitute(place=json.dumps(place)), id=_FIRST_ID, metadata=folded)
        if notebook.nbformat_minor < 5:
            del first["id"]
        notebook.cells.insert(code[0], first)
    if written := _written_answers(notebook):
        notebook.metadata[WRITTEN_ANSWERS] = written
    write(notebook, path)


def _written_answers(notebook: NotebookNode) -> dict[str, str]:
    """The id of each, with that of the cell above it, so that the hand-in cell misses one that is deleted."""
    written = {}
    above = ""
    for cell in notebook.cells:
        flags = flags_of(cell)
        if flags.get("solution") and flags.get("grade"):
            written[flags["grade_id"]] = above
        above = flags.get("grade_id", above)
    return written


def _without_dead_links(text: str, folder: Path) -> str:
    def mend(link: re.Match[str]) -> str:
        if link["code"] or _leads_somewhere(link["target"], folder):
            return link[0]
        return link["words"]

    return _HTML_LINK.sub(mend, _MARKDOWN_LINK.sub(mend, text))


def _leads_somewhere(target: str, folder: Path) -> bool:
    address = urlsplit(target)
    if address.scheme or target.startswith("/"):
        return True
    return (folder / unquote(address.path)).exists()
