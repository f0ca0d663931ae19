"""The autograded notebook that a marker opens. Formgrader shows it as it is, so nothing in it may be able to run."""

import html
import json
import re
from typing import Any

from coursegrader.model import safe_html
from coursegrader.model.master import Master
from coursegrader.repair.reading import Cell

Output = dict[str, Any]

MOST_OUTPUT_CHARACTERS = 20_000_000
_BASE64 = re.compile(r"[A-Za-z0-9+/=\n]*")


def safe_outputs(outputs: list[Output]) -> list[Output]:
    """Outputs rebuilt field by field from what a student's process sent."""
    safe: list[Output] = []
    for output in outputs:
        kind = output["output_type"]
        if kind == "stream":
            name = "stderr" if output["name"] == "stderr" else "stdout"
            safe.append({"output_type": kind, "name": name, "text": str(output["text"])})
        elif kind == "error":
            texts = {key: str(output[key]) for key in ("ename", "evalue")}
            safe.append({"output_type": kind, **texts, "traceback": list(map(str, output["traceback"]))})
        elif kind in ("display_data", "execute_result"):
            count = {"execution_count": None} if kind == "execute_result" else {}
            safe.append({"output_type": kind, "data": _safe_data(output["data"]), "metadata": {}, **count})
    return safe


def _safe_data(data: dict[str, Any]) -> dict[str, str]:
    safe = {"text/plain": str(data.get("text/plain", ""))}
    for mime in ("image/png", "image/jpeg"):
        if mime in data and _BASE64.fullmatch(data[mime]):
            safe[mime] = data[mime]
    if "text/html" in data:
        safe["text/html"] = safe_html.clean(_encodable(data["text/html"]))
    elif text := data.get("text/markdown") or data.get("text/latex"):
        safe["text/html"] = safe_html.from_markdown(_encodable(text))
    return safe


def _encodable(text: str) -> str:
    return text.encode(errors="replace").decode()


def marked_notebook(master: Master, cells: list[Cell], outputs: dict[Cell, list[Output]], notes: list[str]) -> bytes:
    written: list[dict[str, Any]] = []
    if notes:
        items = "".join(f"<li>{html.escape(note)}</li>" for note in notes)
        written.append(_text_cell(_one_block(f"<b>Notes from grading</b><ul>{items}</ul>")))
    room = MOST_OUTPUT_CHARACTERS
    for cell in cells:
        if cell.kind == "code":
            kept = outputs.get(cell, [])
            room -= sum(len(text) for output in kept for text in output.get("data", output).values() if text)
            if room < 0 and kept:
                kept = [{"output_type": "stream", "name": "stdout", "text": "[Output left out: there is too much.]"}]
            written.append({"cell_type": "code", "source": cell.source, "outputs": kept, "execution_count": None})
        else:
            written.append(_text_cell(_safe_markdown(cell, master)))
        if slot := cell.slot:
            written[-1]["metadata"] = {"nbgrader": slot.flags}
            if slot.mark_scheme:
                written.append(_text_cell(f"**Marking scheme** (not in the feedback)\n\n{slot.mark_scheme}"))
    for number, entry in enumerate(written):
        entry["id"] = f"cell-{number}"
        entry.setdefault("metadata", {})
    metadata = {"kernelspec": master.kernelspec} if master.kernelspec else {}
    notebook = {"cells": written, "metadata": metadata | {"language_info": {"name": "python"}}}
    return json.dumps(notebook | {"nbformat": 4, "nbformat_minor": 5}, ensure_ascii=False).encode(errors="replace")


def _text_cell(source: str) -> dict[str, Any]:
    return {"cell_type": "markdown", "source": source}


def _safe_markdown(cell: Cell, master: Master) -> str:
    if (cell.slot and not cell.slot.is_answer) or cell.source.strip() in master.given_text:
        return cell.source
    if cell.kind == "raw":
        return _one_block(f"<pre>{html.escape(cell.source)}</pre>")
    # Without these characters Markdown can hold no tag, link or image.
    if "<" not in cell.source and "[" not in cell.source:
        return cell.source
    return _one_block(safe_html.from_markdown(cell.source, cell.attachments))


def _one_block(markup: str) -> str:
    """HTML on a single line, which a Markdown parser passes through untouched."""
    return "<div>" + re.sub(r"[\n\r]", "&#10;", markup) + "</div>"
