"""The pictures that a student's own code drew, from the autograded notebook."""

from collections import defaultdict
from typing import Any

from coursegrader.gradebook.items import Outline
from coursegrader.model.pictures import from_bundle
from coursegrader.model.shown_answers import PART_OF
from coursegrader.model.standing import CellKey

MOST_FOR_A_QUESTION = 6


def own_plots(cells: list[dict[str, Any]], outline: Outline) -> dict[CellKey, list[str]]:
    """Each question's plots as data addresses, but for those that are shown as part of an answer.

    A cell of the student's own belongs to the question above it.
    """
    if not outline.items:
        return {}
    slots = {slot.name: slot for slot in outline.master.slots}
    plots: dict[CellKey, list[str]] = defaultdict(list)
    item = outline.items[0]
    for cell in cells:
        slot = slots.get(cell["metadata"].get("nbgrader", {}).get("grade_id"))
        if slot:
            item = outline.owners[slot.name]
            # A check shows the plot of a visible case. An ordinary test may draw its hidden ones.
            is_own = bool(slot.checked_name)
        else:
            is_own = "".join(cell["source"]).strip() not in outline.master.given_text
        if is_own and not cell["metadata"].get(PART_OF):
            plots[item.key] += pictures(cell.get("outputs", []))
    return {key: list(dict.fromkeys(found))[-MOST_FOR_A_QUESTION:] for key, found in plots.items()}


def pictures(outputs: list[dict[str, Any]]) -> list[str]:
    addresses = [from_bundle(output.get("data")) for output in outputs]
    return [address for address in addresses if address]
