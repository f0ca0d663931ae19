"""Working out which of the master's cells each of a student's cells is."""

import re
from collections import Counter
from collections.abc import Callable

from coursegrader.model.master import Master, Place
from coursegrader.model.slot import Slot
from coursegrader.repair.reading import Cell

_SHORTEST_PIECE = 20
_LINK = re.compile(r"""(?<!!)\[([^\[\]]*+)\]\([^()]*+\)|<a href="[^<>]*+>([^<>]*+)</a>""")


def identify(cells: list[Cell], master: Master) -> None:
    """Give each cell its place in the master. Several cells' metadata may claim one slot.

    Weaker evidence is heard only for a place that no cell has claimed on stronger.
    """
    by_name = {slot.name: slot for slot in master.slots}
    for cell in cells:
        cell.slot = by_name.get(cell.grade_id)
    _match(cells, master, lambda cell: cell.cell_id, lambda place: place.cell_id)
    _match(cells, master, _text, lambda place: place.released.strip())
    _match(cells, master, _text, _handed_out)
    _match(cells, master, lambda cell: cell.code.checked_name, _checked_name)
    for cell in cells:
        cell.is_untouched = _is_the_instructors(cell, master)


def _match(cells: list[Cell], master: Master, of_cell: Callable[[Cell], str], of_place: Callable[[Place], str]) -> None:
    """Pair the cells and places that are still free and have a key in common, if no other place has that key."""
    taken = {cell.place for cell in cells}
    if taken.issuperset(master.places):
        return
    counts = Counter(map(of_place, master.places))
    free = {of_place(place): place for place in master.places if place not in taken}
    for cell in cells:
        if cell.place:
            continue
        key = of_cell(cell)
        if not key or counts[key] > 1 or key not in free:
            continue
        place = free.pop(key)
        if isinstance(place, Slot):
            cell.slot = place
        else:
            cell.given = place


def _text(cell: Cell) -> str:
    return cell.source.strip()


def _handed_out(place: Place) -> str:
    return place.handed_out.strip() if isinstance(place, Slot) else ""


def _checked_name(place: Place) -> str:
    return place.checked_name if isinstance(place, Slot) else ""


def _is_the_instructors(cell: Cell, master: Master) -> bool:
    text = _text(cell)
    if cell.slot and text in (cell.slot.released.strip(), cell.slot.handed_out.strip()):
        return True
    # A handout keeps only the words of a link to a page that it leaves out.
    if cell.place and cell.kind == "markdown" and _without_links(text) == _without_links(cell.place.released.strip()):
        return True
    if cell.slot:
        return False
    if text in master.texts:
        return True
    if len(text) < _SHORTEST_PIECE:
        return False
    return any(text in place.released for place in master.places)


def _without_links(text: str) -> str:
    return _LINK.sub(r"\1\2", text)
