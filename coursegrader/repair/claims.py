"""Leaving each slot one cell at most, with the master's type, and the master's text unless it is an answer."""

import ast
from collections import defaultdict
from difflib import get_close_matches

from coursegrader.model.slot import Slot
from coursegrader.repair.reading import Cell
from coursegrader.repair.repairs import Repairs
from helpers.checks.early import changed_by
from helpers.checks.recognising import code_of, dump
from helpers.checks.statements import binds


def settle_claims(cells: list[Cell], repairs: Repairs) -> list[Cell]:
    claims: dict[Slot, list[Cell]] = defaultdict(list)
    for cell in cells:
        if cell.slot:
            claims[cell.slot].append(cell)
    holders = {slot: _best_claim(slot, claimants) for slot, claimants in claims.items()}
    settled = []
    for cell in cells:
        slot = cell.slot
        if slot is None:
            settled.append(cell)
        elif holders[slot] is cell:
            settled += _as_holder(slot, cell, cells, repairs)
        else:
            repairs.note("Kept the work in copied or split cells", slot)
            settled += _as_copy(slot, cell, cells)
    return settled


def restored(slot: Slot) -> Cell:
    """A slot's cell with nothing of the student's in it. A stub that they did not have must not undo their code."""
    source = "" if slot.is_answer and slot.kind == "code" else slot.source
    return Cell(slot.kind, source, slot=slot, is_untouched=True)


def _best_claim(slot: Slot, claims: list[Cell]) -> Cell:
    def merit(cell: Cell) -> tuple[bool, ...]:
        if not slot.is_answer:
            return cell.is_untouched, cell.cell_id == slot.cell_id
        is_defined = not slot.names.isdisjoint(cell.code.bound)
        return not cell.is_untouched, is_defined, cell.kind == slot.kind, cell.cell_id == slot.cell_id

    if len(claims) == 1:
        return claims[0]
    return max(reversed(claims), key=merit)  # Of equals, nbgrader too takes the last.


def _as_holder(slot: Slot, cell: Cell, cells: list[Cell], repairs: Repairs) -> list[Cell]:
    if cell.grade_id != slot.name:
        repairs.note("Restored lost metadata", slot)
    if cell.kind != slot.kind:
        repairs.note("Restored the type of retyped cells", slot)
        cell.was_text = slot.kind == "code"
        cell.kind = slot.kind
    if slot.is_answer:
        return [cell]
    added = _added_to(slot, cell, cells)
    # A check that spells out its visible cases is as good as one that reads them from a file.
    is_same_check = bool(slot.checked_name) and cell.code.checked_name == slot.checked_name
    if not cell.is_untouched and (added or not is_same_check):
        repairs.note("Replaced read-only cells that were edited, or are from an earlier release", slot)
    if slot.is_test:
        return [*added, restored(slot)]
    return [restored(slot), *added]


def _as_copy(slot: Slot, cell: Cell, cells: list[Cell]) -> list[Cell]:
    if not slot.is_answer:
        return _added_to(slot, cell, cells)
    if cell.is_untouched:
        return []
    return [Cell(cell.kind, cell.source, slot.name, attachments=cell.attachments)]


def _added_to(slot: Slot, cell: Cell, cells: list[Cell]) -> list[Cell]:
    """What the student wrote into a read-only cell, as a cell of their own."""
    if cell.is_untouched:
        return []
    if slot.kind == "code":
        added = Cell("code", _added_code(slot, cell, cells))
    else:
        added = Cell(cell.kind, _added_text(slot, cell), attachments=cell.attachments)
    return [added] if added.source else []


def _added_text(slot: Slot, cell: Cell) -> str:
    """A line that is much like a given one is taken to be from an earlier release."""
    given = [line.strip() for line in slot.released.split("\n") if line.strip()]
    rest = cell.source
    reworded = []
    for line in given:
        if line not in rest:
            reworded.append(line)
        rest = rest.replace(line, "", 1)
    lines = [line for line in rest.split("\n") if not get_close_matches(line, reworded, n=1)]
    return "\n".join(lines).strip()


def _added_code(slot: Slot, cell: Cell, cells: list[Cell]) -> str:
    """Imports, comments and what makes new names. Anything else could undo the given data, or an answer."""
    given = code_of(slot.released).dumps | code_of(slot.handed_out).dumps
    taken = set(code_of(slot.source).bound | code_of(slot.handed_out).bound)
    for other in cells:
        is_blank_answer = other.is_untouched and other.slot is not None and other.slot.is_answer
        if other is not cell and other.kind == "code" and not is_blank_answer:
            taken |= other.code.bound
    taken.discard(slot.checked_name)
    lines = []
    if not slot.is_test:
        lines = [line for line in cell.source.split("\n") if line.startswith("#") and line not in slot.released]
    new: set[str] = set()
    for statement in cell.code.statements:
        if dump(statement) in given:
            continue
        names = binds(statement)
        is_import = isinstance(statement, ast.Import | ast.ImportFrom)
        if is_import or (names and names.isdisjoint(taken)) or changed_by(statement) in new:
            lines.append(ast.unparse(statement))
            new |= names - taken
    return "\n".join(lines)
