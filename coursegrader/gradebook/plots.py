"""The pictures that a student's own code drew, from the autograded notebook."""

import json
from collections import defaultdict
from pathlib import Path
from typing import Any

from coursegrader.gradebook.items import Outline
from coursegrader.model.standing import CellKey

MOST_FOR_A_QUESTION = 6
_KINDS = ("image/png", "image/jpeg")


def own_plots(autograded: Path, outline: Outline) -> dict[CellKey, list[str]]:
    """Each question's plots as data addresses. A cell of the student's own belongs to the question above it."""
    path = autograded / f"{outline.master.name}.ipynb"
    content = path.read_bytes() if path.exists() else b""
    if not outline.items or not any(kind.encode() in content for kind in _KINDS):
        return {}
    slots = {slot.name: slot for slot in outline.master.slots}
    plots: dict[CellKey, list[str]] = defaultdict(list)
    item = outline.items[0]
    for cell in json.loads(content)["cells"]:
        slot = slots.get(cell["metadata"].get("nbgrader", {}).get("grade_id"))
        if slot:
            item = outline.owners[slot.name]
            # A check shows the plot of a visible case. An ordinary test may draw its hidden ones.
            is_own = slot.is_answer or slot.table is not None
        else:
            is_own = "".join(cell["source"]).strip() not in outline.master.given_text
        if is_own:
            plots[item.key] += pictures(cell.get("outputs", []))
    return {key: list(dict.fromkeys(found))[-MOST_FOR_A_QUESTION:] for key, found in plots.items()}


def pictures(outputs: list[dict[str, Any]]) -> list[str]:
    found = []
    for output in outputs:
        data = output.get("data", {})
        if kind := next((kind for kind in _KINDS if kind in data), None):
            encoded = "".join(data[kind]).replace("\n", "")
            found.append(f"data:{kind};base64,{encoded}")
    return found
