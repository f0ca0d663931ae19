"""Finding answers that are not in their own cell."""

import ast

from coursegrader.model.master import Master
from coursegrader.model.slot import Slot
from coursegrader.repair.matching import is_unchanged
from coursegrader.repair.reading import Cell
from coursegrader.repair.repairs import Repairs
from helpers.checks.code import is_stub

_WORDS_OF_A_STRAY_ANSWER = 12


def find_function(slot: Slot, cells: list[Cell], repairs: Repairs) -> list[Cell]:
    """Make the cell that defines the function its answer, and let no leftover stub undo it."""
    holder = next(cell for cell in cells if cell.slot is slot)
    mentions = [cell for cell in cells if slot.defines in cell.source and (not cell.slot or cell.slot.is_answer)]
    writers = [cell for cell in mentions if slot.defines in cell.defines]
    # Code in a text cell is an answer only if there is no other.
    writers = [cell for cell in writers if cell.kind == "code" and not cell.was_text] or writers
    if not writers:
        return cells
    if holder not in writers:
        repairs.note("Found the answer in another cell", slot)
        writers[-1].kind = "code"
        if holder.was_text and slot.defines in holder.defines:
            holder.kind = "raw"
        if writers[-1].slot is None:
            holder.slot, writers[-1].slot = None, slot
    stubs = {cell: _without_stub(cell, slot.defines) for cell in mentions if cell.kind == "code"}
    return [cell for cell in (stubs.get(cell, cell) for cell in cells) if cell.slot or cell.source.strip()]


def _without_stub(cell: Cell, name: str) -> Cell:
    lines = cell.source.split("\n")
    stubs = [line for line in cell.statements or [] if is_stub(line) and getattr(line, "name", "") == name]
    for stub in reversed(stubs):
        del lines[stub.lineno - 1 : stub.end_lineno]
    return cell.with_source("\n".join(lines)) if stubs else cell


def gather_for_marker(slot: Slot, was_found: bool, cells: list[Cell], master: Master, repairs: Repairs) -> list[Cell]:
    """Bring a manually marked answer into its cell, so that it is not taken for blank and given 0."""
    holder = next(cell for cell in cells if cell.slot is slot)
    given = {"", slot.source, *master.given_text}
    own = [cell for cell in cells if not cell.slot and cell.source.strip() not in given]
    parts = [cell for cell in own if cell.grade_id == slot.name and slot.kind != "code"]
    if is_unchanged(holder) and not parts:
        nearby = [cell for cell in _around(holder, cells) if cell in own]
        parts = [cell for cell in nearby if (cell.kind == "code" if slot.kind == "code" else _is_prose(cell))]
        if slot.kind != "code" and not parts and not was_found:
            parts = [cell for cell in own if _is_prose(cell) and len(cell.source.split()) >= _WORDS_OF_A_STRAY_ANSWER]
    if not parts:
        return cells
    repairs.note("Gathered text from other cells for the marker", slot)
    pieces = [cell for cell in cells if cell in parts or (cell is holder and not is_unchanged(cell))]
    attachments = {name: data for cell in pieces for name, data in cell.attachments.items()}
    answer = Cell(slot.kind, "\n\n".join(cell.source for cell in pieces), attachments=attachments, slot=slot)
    return [answer if cell is holder else cell for cell in cells if cell not in parts]


def _around(holder: Cell, cells: list[Cell]) -> list[Cell]:
    """The cells from this answer's heading, or the exercise before it, down to the next exercise."""

    def is_exercise(cell: Cell) -> bool:
        return cell.slot is not None and (cell.slot.is_answer or cell.slot.points is not None)

    def is_heading(cell: Cell) -> bool:
        return cell.slot is not None and cell.kind == "markdown" and cell.source.startswith("#")

    place = cells.index(holder)
    start = max((i for i in range(place) if is_exercise(cells[i]) or is_heading(cells[i])), default=0)
    end = min((i for i in range(place + 1, len(cells)) if is_exercise(cells[i])), default=len(cells))
    return cells[start:end]


def _is_prose(cell: Cell) -> bool:
    """Text, or a code cell that is not Python or holds only comments, strings and printed strings."""
    for line in cell.statements or []:
        match line:
            case ast.Expr(ast.Constant(str()) | ast.Call(ast.Name("print"), [ast.Constant(str())])):
                pass
            case ast.Assign(value=ast.Constant(str(text))) if " " in text:
                pass
            case _:
                return cell.kind != "code" and not cell.defines
    return True
