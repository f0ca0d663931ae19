"""Joining code that was split in mid-statement."""

from dataclasses import replace

from coursegrader.repair.reading import Cell
from coursegrader.repair.repairs import Repairs
from helpers.checks.mending import joined, looks_like_code, split_cells


def rejoin(cells: list[Cell], repairs: Repairs) -> list[Cell]:
    whole: list[Cell] = []
    for pieces in split_cells(cells, lambda cell: cell.place, _may_be_code):
        if len(pieces) == 1:
            whole += pieces
            continue
        main = next((piece for piece in pieces if piece.place), pieces[0])
        text = joined(pieces)
        is_untouched = main.place is not None and text.split() == main.place.released.split()
        whole.append(replace(main, source=text, is_untouched=is_untouched))
        repairs.note("Joined code that was split across cells", main.slot)
    return whole


def _may_be_code(cell: Cell) -> bool:
    return cell.slot.kind == "code" if cell.slot else looks_like_code(cell)
