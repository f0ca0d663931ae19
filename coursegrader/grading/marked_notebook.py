"""The autograded notebook that a marker opens. Formgrader shows it as it is, so nothing in it may be able to run."""

import hashlib
import html
import json
import re
from collections.abc import Mapping
from typing import Any

from coursegrader.model import safe_html
from coursegrader.model.master import Master
from coursegrader.model.pictures import ATTACHED, EMBEDDED, Pictures, from_bundle
from coursegrader.model.shown_answers import PART_OF
from coursegrader.repair.reading import Cell

Output = dict[str, Any]

MOST_OUTPUT_CHARACTERS = 20_000_000
MOST_MARKDOWN = 1_000_000
"""Beyond this much in a notebook, text is shown as it was typed."""
_PLOTS = ("image/png", "image/jpeg")
_BASE64 = re.compile(r"[A-Za-z0-9+/=\n]*")
_LEFT_OUT = {"output_type": "stream", "name": "stdout", "text": "[Output left out: there is too much.]"}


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
    for kind in _PLOTS:
        if kind in data and _BASE64.fullmatch(data[kind]):
            safe[kind] = data[kind]
    text = data.get("text/markdown") or data.get("text/latex")
    if "text/html" in data:
        safe["text/html"] = safe_html.clean(data["text/html"])
    elif text:
        safe["text/html"] = safe_html.from_markdown(text)
    elif safe.keys().isdisjoint(_PLOTS) and (address := from_bundle(data)):
        safe["text/html"] = safe_html.picture(address)  # Formgrader would put an SVG, scripts and all, in its page.
    return safe


class MarkedNotebook:
    """A rebuilt notebook with its outputs. `files` are those beside it, among which are the pictures it links to."""

    def __init__(
        self, master: Master, cells: list[Cell], outputs: dict[Cell, list[Output]], files: Mapping[str, bytes]
    ) -> None:
        self.master = master
        self.pictures = Pictures(files=files)
        self.room = MOST_OUTPUT_CHARACTERS
        self.markdown_room = MOST_MARKDOWN
        self.entries = {cell: self._entry(cell, outputs.get(cell, [])) for cell in cells}

    def answers(self) -> dict[str, str]:
        """Each answer's text. For one that is marked by hand, it changes if any of its pictures does."""
        texts: dict[str, list[str]] = {}
        pictures: dict[str, list[str]] = {}
        for cell, entry in self.entries.items():
            for slot in cell.part_of:
                texts.setdefault(slot.name, []).append(cell.source)
                if slot.is_marked_by_hand:
                    pictures.setdefault(slot.name, []).extend(_pictures_in(entry))
        for name, shown in pictures.items():
            if shown:
                texts[name].append(f"[Pictures: {hashlib.sha256(' '.join(shown).encode()).hexdigest()[:16]}]")
        return {name: "\n\n".join(parts) for name, parts in texts.items()}

    def dump(self, notes: list[str]) -> bytes:
        written = []
        if notes:
            items = "".join(f"<li>{html.escape(note)}</li>" for note in notes)
            written.append(_text_cell(safe_html.one_block(f"<b>Notes from grading</b><ul>{items}</ul>")))
        answered = {slot for cell in self.entries for slot in cell.part_of}
        schemes: list[dict[str, Any]] = []
        for cell, entry in self.entries.items():
            slot = cell.slot
            if slot or not cell.part_of:  # A scheme waits for the cells that go on with its answer.
                written += schemes
                schemes = []
            written.append(entry)
            if slot and slot.is_answer and slot in answered and slot not in cell.part_of:
                written.append(_text_cell("*The student answered in another cell.*"))
            if slot and slot.mark_scheme:
                scheme = _with_attachments(slot.mark_scheme, slot.attachments)
                schemes = [_text_cell(f"**Marking scheme** (not in the feedback)\n\n{scheme}")]
        written += schemes
        metadata: dict[str, Any] = {"language_info": {"name": "python"}}
        if self.master.kernelspec:
            metadata["kernelspec"] = self.master.kernelspec
        cells = [entry | {"id": f"cell-{number}"} for number, entry in enumerate(written)]
        notebook = {"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}
        return json.dumps(notebook, ensure_ascii=False).encode(errors="replace")

    def _entry(self, cell: Cell, outputs: list[Output]) -> dict[str, Any]:
        entry: dict[str, Any]
        if cell.kind == "code":
            entry = {"cell_type": "code", "metadata": {}, "source": cell.source, "execution_count": None}
            entry["outputs"] = self._within_room(outputs)
        else:
            entry = _text_cell(self._safe_text(cell))
        if cell.slot:
            entry["metadata"]["nbgrader"] = cell.slot.flags
        if cell.part_of or (cell.slot and cell.slot.is_answer):
            entry["metadata"][PART_OF] = [slot.name for slot in cell.part_of]
        return entry

    def _within_room(self, outputs: list[Output]) -> list[Output]:
        for output in outputs:
            self.room -= sum(len(text) for text in output.get("data", output).values() if text)
        if outputs and self.room < 0:
            return [_LEFT_OUT]
        return outputs

    def _safe_text(self, cell: Cell) -> str:
        if cell.slot and cell.is_untouched:
            return _with_attachments(cell.slot.source, cell.slot.attachments)
        text = cell.given.released if cell.given else cell.source
        if cell.is_untouched and text.strip() in self.master.given_text:
            return _with_attachments(text, self.master.attachments.get(text.strip(), {}))
        self.markdown_room -= len(EMBEDDED.sub("", cell.source))
        if cell.kind == "raw" or self.markdown_room < 0:
            return safe_html.one_block(safe_html.as_typed(cell.source))
        self.pictures.attachments = cell.attachments
        return safe_html.one_block(safe_html.from_markdown(cell.source, self.pictures))


def _text_cell(source: str) -> dict[str, Any]:
    return {"cell_type": "markdown", "metadata": {}, "source": source}


def _with_attachments(text: str, attachments: dict[str, Any]) -> str:
    """The instructor's own Markdown, with its pasted pictures in it. Formgrader fails on one that it cannot find."""
    pictures = Pictures(attachments)
    return re.sub(rf"""(?<=[("']){ATTACHED}[^)"'\n]+?(?=[)"']| ["'])""", lambda name: pictures.embedded(name[0]), text)


def _pictures_in(entry: dict[str, Any]) -> list[str]:
    """An SVG plot is left out, since it differs from run to run."""
    if entry["cell_type"] != "code":
        return EMBEDDED.findall(entry["source"])
    bundles = [output.get("data", {}) for output in entry["outputs"]]
    return [bundle[kind] for bundle in bundles for kind in _PLOTS if kind in bundle]
