"""Finding the cells that hold each answer, which need not be its own cell. No cell is moved."""

import ast
import re

from coursegrader.model.master import Master
from coursegrader.model.slot import Slot
from coursegrader.repair.reading import Cell
from coursegrader.repair.repairs import Repairs
from helpers.checks.recognising import code_of, dump, is_placeholder
from helpers.checks.statements import ANY_NAME, binds

_WORDS_OF_A_STRAY_ANSWER = 12
_MAGIC = re.compile(r"^\s*%", re.MULTILINE)


def find_answers(cells: list[Cell], found: set[Slot], master: Master, repairs: Repairs) -> None:
    """Set each cell's `part_of`. `found` holds the slots whose cells were handed in."""
    holders = [(cell.slot, cell) for cell in cells if cell.slot]
    for slot, holder in holders:
        if slot.is_answer and not holder.is_untouched:
            holder.part_of.append(slot)
        for name in sorted(slot.names):
            _find_definition(name, slot, holder, cells, master, repairs)
        if slot not in found and _would_be_answered_by_another(slot, cells, master):
            holder.rewrite(slot.released)
    for slot, holder in holders:
        if slot.is_marked_by_hand:
            _find_for_marker(slot, slot in found, holder, cells, repairs)
        elif master.definitions[slot.checked_name] > 1:
            holder.checks_a_blank = _is_left_blank(slot, holder, cells, master)


def _would_be_answered_by_another(deleted: Slot, cells: list[Cell], master: Master) -> bool:
    """Whether nothing but its stub keeps another exercise's or a given cell's definition from passing for it."""
    is_shared = any(master.definitions[name] > 1 for name in deleted.names)
    return is_shared and not any(deleted in cell.part_of for cell in cells)


def _is_left_blank(test: Slot, check: Cell, cells: list[Cell], master: Master) -> bool:
    """Whether the checked name has its value from a cell that is meant for something else, and from no other."""
    name = test.checked_name
    holders = [cell for cell in cells if cell.slot in test.answers]
    definers = [cell for cell in cells if cell.kind == "code" and name in cell.code.bound]
    above = [cell for cell in definers if cells.index(cell) < cells.index(check)]
    if len(holders) != 1 or not above or above[-1] in holders:
        return False
    for cell in definers[len(above) - 1 :]:
        is_added = cell.is_own and cell.place is None
        if is_added or (_may_answer(cell, test.answers[0], name) and _writes(cell, name, master)):
            return False
    exercise = _around(holders[0], cells) + _following(check, cells)
    return not any(_may_set(name, cell) for cell in exercise if cell.kind == "code" and not cell.is_untouched)


def _may_set(name: str, cell: Cell) -> bool:
    """Code can change a value in place, and what a magic or an `import *` does cannot be seen."""
    if not cell.code.is_python or ANY_NAME in cell.code.bound or _MAGIC.search(cell.source):
        return True
    return name in cell.code.bound | cell.code.used


def _find_definition(name: str, slot: Slot, holder: Cell, cells: list[Cell], master: Master, repairs: Repairs) -> None:
    """Count the student's own definition of a name, and let no leftover stub undo it."""
    # Where the notebook uses a name twice, a definition elsewhere may be meant for the other use.
    searched = _around(holder, cells) if master.definitions[name] > 1 else cells
    mentions = [cell for cell in searched if name in cell.source and _may_answer(cell, slot, name)]
    if mentions == [holder] and len(holder.code.statements) == 1:
        return
    writers = [cell for cell in mentions if _writes(cell, name, master)]
    # Code in a text cell is an answer only if there is no other.
    writers = [cell for cell in writers if cell.kind == "code" and not cell.was_text] or writers
    if not writers:
        return
    last = writers[-1]
    if holder not in writers:
        if holder.is_untouched or name not in holder.code.bound or _is_stub_only(holder, name) or holder.was_text:
            repairs.note("Found the answer in another cell", slot)
            last.kind = "code"
            if slot not in last.part_of:
                last.part_of.append(slot)
        if holder.was_text and _writes(holder, name, master):
            holder.kind = "raw"
    for cell in mentions[mentions.index(last) :]:
        if cell.kind == "code" and _remove_stub(cell, slot, name):
            repairs.note("Took out a leftover stub that would undo the answer", slot)


def _may_answer(cell: Cell, slot: Slot, name: str) -> bool:
    if cell.slot is None or cell.slot is slot:
        return True
    return cell.slot.is_answer and name not in code_of(cell.slot.solution).bound


def _writes(cell: Cell, name: str, master: Master) -> bool:
    """Whether a statement of the student's own defines the name."""
    if cell.is_untouched or name not in cell.code.bound:
        return False
    for statement in cell.code.statements:
        if name in binds(statement) and not is_placeholder(statement) and dump(statement) not in master.statements:
            return True
    return False


def _is_stub_only(holder: Cell, name: str) -> bool:
    """Whether the cell defines the name only by a function that is still to be written."""
    definitions = [statement for statement in holder.code.statements if name in binds(statement)]
    return all(isinstance(statement, ast.FunctionDef | ast.ClassDef) for statement in definitions)


def _remove_stub(cell: Cell, slot: Slot, name: str) -> bool:
    """Remove the definitions of a name that are as handed out, below the student's last. Whether there were any."""
    given = code_of(slot.released).dumps | code_of(slot.handed_out).dumps
    lines = cell.source.split("\n")
    before = len(lines)
    for statement in reversed(cell.code.statements):
        if name not in binds(statement):
            continue
        # In a cell that the student has worked on, a given variable is one that their code goes on from.
        is_leftover = cell.is_untouched or isinstance(statement, ast.FunctionDef | ast.ClassDef)
        if not is_placeholder(statement) and not (is_leftover and dump(statement) in given):
            break
        first = min(node.lineno for node in [statement, *getattr(statement, "decorator_list", [])])
        del lines[first - 1 : statement.end_lineno]
    cell.rewrite("\n".join(lines))
    return len(lines) < before


def _find_for_marker(slot: Slot, was_found: bool, holder: Cell, cells: list[Cell], repairs: Repairs) -> None:
    """An answer goes on in the student's cells below it. One that is blank may be in any of their cells nearby."""
    parts = _following(holder, cells)
    parts += [cell for cell in cells if cell.is_own and cell.grade_id == slot.name]
    if slot.is_answer and holder.is_untouched:
        parts += [cell for cell in _around(holder, cells) if cell.is_own and _is_like(cell, slot) and not cell.part_of]
        if not parts and not was_found and slot.kind != "code":
            long_enough = [cell for cell in cells if len(cell.source.split()) >= _WORDS_OF_A_STRAY_ANSWER]
            parts = [cell for cell in long_enough if cell.is_own and _is_like(cell, slot)]
        if parts:
            repairs.note("Found the answer in another cell", slot)
    for cell in parts:
        if slot not in cell.part_of:
            cell.part_of.append(slot)


def _following(holder: Cell, cells: list[Cell]) -> list[Cell]:
    parts = []
    for cell in cells[cells.index(holder) + 1 :]:
        if cell.place:
            break
        if cell.is_own:
            parts.append(cell)
    return parts


def _around(holder: Cell, cells: list[Cell]) -> list[Cell]:
    """The cells from this answer's heading, or the exercise before it, down to the next exercise."""
    start = cells.index(holder)
    end = start + 1
    while start > 0 and not _is_exercise(cells[start - 1]) and not _is_heading(cells[start - 1]):
        start -= 1
    while end < len(cells) and not _is_exercise(cells[end]):
        end += 1
    return cells[start:end]


def _is_exercise(cell: Cell) -> bool:
    return cell.slot is not None and cell.slot.is_exercise


def _is_heading(cell: Cell) -> bool:
    return cell.place is not None and cell.is_untouched and cell.kind == "markdown" and cell.source.startswith("#")


def _is_like(cell: Cell, slot: Slot) -> bool:
    """Whether the cell holds what this answer would: code, or prose in a cell of any kind."""
    if slot.kind == "code":
        return cell.kind == "code"
    if cell.kind == "code":
        return cell.code.is_prose
    return not any(isinstance(statement, ast.FunctionDef) for statement in cell.code.statements)
