"""The pictures drawn in cells that a student added, from the autograded notebook."""

from collections import defaultdict
from typing import Any

from coursegrader.gradebook.items import Outline
from coursegrader.model.notebooks import flags_of, text_of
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
    plots: dict[CellKey, list[str]] = defaultdict(list)
    item = outline.items[0]
    for cell in cells:
        name = flags_of(cell).get("grade_id", "")
        item = outline.owners.get(name, item)
        is_given = name in outline.owners or text_of(cell).strip() in outline.master.given_text
        if not is_given and not cell["metadata"].get(PART_OF):
            plots[item.key] += pictures(cell.get("outputs", []))
    return {key: list(dict.fromkeys(found))[-MOST_FOR_A_QUESTION:] for key, found in plots.items()}


def pictures(outputs: list[dict[str, Any]]) -> list[str]:
    addresses = [from_bundle(output.get("data")) for output in outputs]
    return [address for address in addresses if address]
