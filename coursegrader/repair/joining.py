"""Joining code that was split in mid-statement. The evidence is that a piece cannot run alone, and the whole can."""

from dataclasses import replace

from coursegrader.repair.reading import Cell
from coursegrader.repair.repairs import Repairs
from helpers.checks.recognising import code_of

_MOST_PIECES = 8


def rejoin(cells: list[Cell], repairs: Repairs) -> list[Cell]:
    whole: list[Cell] = []
    position = 0
    while position < len(cells):
        pieces = _pieces_of_one_cell(cells[position : position + _MOST_PIECES])
        position += len(pieces)
        if len(pieces) == 1:
            whole += pieces
            continue
        main = next((piece for piece in pieces if piece.place), pieces[0])
        text = _text(pieces)
        is_untouched = main.place is not None and text.split() == main.place.released.split()
        whole.append(replace(main, source=text, is_untouched=is_untouched))
        repairs.note("Joined code that was split across cells", main.slot)
    return whole


def _pieces_of_one_cell(cells: list[Cell]) -> list[Cell]:
    """The first cell, with those after it that are needed to make every piece Python."""
    first = cells[0]
    best = [first]
    if not _may_be_code(first):
        return best
    is_mended = False
    for count, last in enumerate(cells[1:], 2):
        pieces = cells[:count]
        if not _may_continue(last) or len({piece.place for piece in pieces if piece.place}) > 1:
            break
        is_needed = not last.code.is_python or not (is_mended or first.code.is_python)
        if is_needed and code_of(_text(pieces)).is_python:
            best = pieces
            is_mended = True
    return best


def _may_continue(cell: Cell) -> bool:
    if not _may_be_code(cell):
        return False
    return cell.source.lstrip("\n").startswith((" ", "\t")) or not cell.code.statements


def _may_be_code(cell: Cell) -> bool:
    if cell.slot:
        return cell.slot.kind == "code"
    return cell.kind == "code" or cell.source.startswith(("def ", "    "))


def _text(pieces: list[Cell]) -> str:
    return "\n".join(piece.source for piece in pieces)
