"""Working out which of the master's cells each of a student's cells is."""

import re

from coursegrader.model.master import Master
from coursegrader.model.slot import Slot
from coursegrader.repair.reading import Cell
from helpers.checks.code import parse

_MOST_PIECES = 8
_CHECKED_NAME = re.compile(r'^check = (?:Check|Question)\(\s*"(\w+)"', re.MULTILINE)


def identify(cells: list[Cell], master: Master) -> None:
    """Set each cell's `slot`, from its metadata, its id or else its text. Several cells may claim one slot."""
    by_name = {slot.name: slot for slot in master.slots}
    by_id = {slot.cell_id: slot for slot in master.slots if slot.cell_id}
    texts = [slot.released.strip() for slot in master.slots]
    by_text = {text: slot for text, slot in zip(texts, master.slots, strict=True) if texts.count(text) == 1}
    for cell in cells:
        checked = _CHECKED_NAME.search(cell.source) if "helpers.checks" in cell.source else None
        cell.slot = (
            by_name.get(cell.grade_id)
            or by_id.get(cell.cell_id)
            or by_text.get(cell.source.strip())
            or (by_name.get(f"{checked[1]}_test") if checked else None)
        )


def is_unchanged(cell: Cell) -> bool:
    return cell.slot is not None and cell.source.strip() == cell.slot.released.strip()


def is_as_handed_out(cell: Cell) -> bool:
    return is_unchanged(cell) or (cell.slot is not None and cell.source.strip() == cell.slot.handed_out.strip())


def rejoin(cells: list[Cell]) -> tuple[list[Cell], list[Cell]]:
    """The cells with code that was split in mid-statement joined again, and the cells that were so joined."""
    whole: list[Cell] = []
    joined: list[Cell] = []
    position = 0
    while position < len(cells):
        pieces = _pieces_of_one_cell(cells[position : position + _MOST_PIECES])
        whole.append(next((piece for piece in pieces if piece.slot), pieces[0]))
        if len(pieces) > 1:
            whole[-1] = whole[-1].with_source(_text(pieces))
            joined.append(whole[-1])
        position += len(pieces)
    return whole, joined


def _pieces_of_one_cell(cells: list[Cell]) -> list[Cell]:
    """The first cell, with those after it that are Python only as its continuation."""
    pieces = cells[:1]
    for cell in cells[1:]:
        slots = {piece.slot for piece in (*pieces, cell) if piece.slot}
        if len(slots) > 1 or not (_may_be_code(cells[0]) and _may_be_code(cell)) or cell.statements:
            break
        pieces.append(cell)
    while len(pieces) > 1 and (pieces[-1].statements is not None or parse(_text(pieces)) is None):
        pieces.pop()
    return pieces


def _text(pieces: list[Cell]) -> str:
    return "\n".join(piece.source for piece in pieces)


def _may_be_code(cell: Cell) -> bool:
    return cell.slot.kind == "code" if cell.slot else cell.kind == "code" or cell.source.startswith(("def ", "    "))


def best_claim(slot: Slot, claims: list[Cell]) -> Cell:
    """Of several cells that claim a slot, the one that is it; the others are the student's own cells."""

    def merit(cell: Cell) -> tuple[bool, ...]:
        if not slot.is_answer:
            return is_unchanged(cell), cell.cell_id == slot.cell_id
        answers = slot.defines in cell.defines if slot.defines else not is_unchanged(cell)
        return answers, cell.kind == slot.kind, cell.cell_id == slot.cell_id

    return max(claims, key=merit) if len(claims) > 1 else claims[0]
