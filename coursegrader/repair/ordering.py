"""Where cells stand. The student's order is kept unless the master's is plainly what their code needs."""

from coursegrader.model.master import Master, Place
from coursegrader.model.slot import Slot
from coursegrader.repair.claims import restored
from coursegrader.repair.reading import Cell
from coursegrader.repair.repairs import Repairs

Runs = dict[Place | None, list[Cell]]
"""Each of the master's cells, with the student's own that follow it. None stands for the top of the notebook."""


def put_in_order(cells: list[Cell], master: Master, repairs: Repairs) -> list[Cell]:
    """The cells, with one for every slot."""
    runs = _runs(cells)
    handed = [place for place in runs if place]
    expected = [place for place in master.places if place in runs]
    theirs = _with_missing(runs, handed, master)
    handed_slots = [place for place in handed if isinstance(place, Slot)]
    expected_slots = [place for place in expected if isinstance(place, Slot)]
    moved = [should_be for was, should_be in zip(handed_slots, expected_slots, strict=True) if was is not should_be]
    if not moved:
        return theirs
    ours = _with_missing(runs, expected, master)
    if _used_too_early(ours) < _used_too_early(theirs):
        repairs.note("Put moved cells back in order, starting at", moved[0])
        return ours
    repairs.note("Ran moved cells in the student's order, starting at", moved[0])
    return theirs


def _runs(cells: list[Cell]) -> Runs:
    runs: Runs = {None: []}
    current = runs[None]
    for cell in cells:
        if cell.place:
            current = runs[cell.place] = []
        current.append(cell)
    return runs


def _with_missing(runs: Runs, order: list[Place], master: Master) -> list[Cell]:
    """The runs in this order, with each missing slot in the run of the cell above it in the master."""
    filled = {place: list(run) for place, run in runs.items()}
    run = filled[None]
    position = 0
    for place in master.places:
        if place in filled:
            run = filled[place]
            position = 1
        elif isinstance(place, Slot):
            # The student's cells here may be the answer. They go below its cell and its data, and above its test.
            goes_above = place.is_answer or (place.kind == "code" and not place.is_test)
            if not goes_above and _has_answer(run[:position]):
                position = len(run)
            if place.is_test:
                position = len(run)
            run.insert(position, restored(place))
            position += 1
    return [cell for place in (None, *order) for cell in filled[place]]


def _has_answer(cells: list[Cell]) -> bool:
    return any(cell.slot and cell.slot.is_answer for cell in cells)


def _used_too_early(cells: list[Cell]) -> set[tuple[str, str]]:
    """Each cell's text with each name that it uses above the first cell to define it."""
    code = [cell for cell in cells if cell.kind == "code"]
    undefined = {name for cell in code for name in cell.code.bound}
    early = set()
    for cell in code:
        if cell.slot and cell.slot.checked_name:
            used = frozenset([cell.slot.checked_name])
        else:
            undefined -= cell.code.bound
            used = cell.code.used
        early |= {(cell.source, name) for name in used & undefined}
    return early
