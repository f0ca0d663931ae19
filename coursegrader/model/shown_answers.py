"""A graded student's answers as safe HTML that needs no other file, from their autograded notebook."""

from pathlib import Path
from typing import Any

from coursegrader.model import safe_html
from coursegrader.model.notebooks import flags_of, read_cells, text_of
from coursegrader.model.pictures import Pictures, from_bundle

PART_OF = "part_of_answers"
"""The key in a cell's metadata that names the answers which it belongs to."""


class ShownAnswers:
    def __init__(self, autograded: Path, notebook: str) -> None:
        path = autograded / f"{notebook}.ipynb"
        self.cells: list[dict[str, Any]] = read_cells(path) if path.is_file() else []

    def html(self, name: str, *, with_printout: bool = False) -> str:
        """An answer's text, maths, pictures, code and plots, or nothing if it is blank.

        What code printed is for markers only: it could repeat the inputs of a hidden test.
        """
        parts = []
        for cell in self.cells:
            if not _is_part_of(cell, name):
                continue
            source = text_of(cell)
            if cell["cell_type"] == "code":
                parts.append(safe_html.as_typed(source))
                parts += [_output(output, with_printout) for output in cell.get("outputs", [])]
            elif PART_OF in cell["metadata"]:
                parts.append(safe_html.from_block(source))
            else:
                parts.append(safe_html.from_markdown(source, Pictures(cell.get("attachments", {}))))
        return "\n".join(filter(None, parts))

    def output(self, name: str) -> str:
        """All that a given cell printed and drew, for markers only."""
        parts = []
        for cell in self.cells:
            if flags_of(cell).get("grade_id") == name:
                parts += [_output(output, with_printout=True) for output in cell.get("outputs", [])]
        return "\n".join(parts)


def _is_part_of(cell: dict[str, Any], name: str) -> bool:
    if PART_OF in cell["metadata"]:
        return name in cell["metadata"][PART_OF]
    # Stock nbgrader and this grader's first release have each answer in its own cell.
    flags = flags_of(cell)
    return flags.get("grade_id") == name and bool(flags.get("solution"))


def _output(output: dict[str, Any], with_printout: bool) -> str:
    data = output.get("data", {})
    if address := from_bundle(data):
        return safe_html.picture(address)
    markup = "".join(data.get("text/html", ""))
    if markup and (with_printout or safe_html.is_one_picture(markup)):
        return safe_html.clean(markup)
    if not with_printout:
        return ""
    if output["output_type"] == "error":
        return safe_html.as_typed(f"{output['ename']}: {output['evalue']}")
    return safe_html.as_typed("".join(output.get("text") or data.get("text/plain", "")))
