"""Rebuilding a notebook on its master: the master's cells in the master's order, holding the student's work.

Each of the student's own cells stays after the tracked cell that it followed.
"""

import ast
import re
from collections import defaultdict
from dataclasses import dataclass

from coursegrader.model.master import Master
from coursegrader.model.slot import Slot
from coursegrader.repair.answers import find_function, gather_for_marker
from coursegrader.repair.matching import best_claim, identify, is_as_handed_out, is_unchanged, rejoin
from coursegrader.repair.reading import Cell, Handed
from coursegrader.repair.repairs import Repairs
from helpers.checks.code import parse


@dataclass
class Rebuilt:
    filename: str
    cells: list[Cell]
    repairs: list[str]
    recognised: int
    """How many of the master's exercises were found."""
    is_whole: bool

    @property
    def work(self) -> tuple[str, ...]:
        answers = (cell for cell in self.cells if cell.slot and cell.slot.is_answer)
        return tuple(cell.source for cell in answers if not is_unchanged(cell))


def rebuild(handed: Handed, master: Master) -> Rebuilt:
    repairs = Repairs()
    identify(handed.cells, master)
    cells, joined = rejoin(handed.cells)
    for cell in joined:
        repairs.note("Joined code that was split across cells", cell.slot)
    cells = _settle_claims(cells, master, repairs)
    found = {cell.slot for cell in cells if cell.slot}
    cells = _in_master_order(cells, master, repairs)
    for slot in master.slots:
        if slot.defines:
            cells = find_function(slot, cells, repairs)
        elif slot.is_answer and slot.points is not None:
            cells = gather_for_marker(slot, slot in found, cells, master, repairs)
    found |= {cell.slot for cell in cells if cell.slot and cell.slot.defines and not is_unchanged(cell)}
    for cell in cells:
        if cell.slot and cell.slot not in found and cell.source == cell.slot.source:
            repairs.note("Restored missing cells", cell.slot)

    sentences = repairs.sentences()
    if handed.kernel != (kernel := master.kernelspec.get("name", handed.kernel)):
        sentences.append(f"Ran on the kernel {kernel}, not {handed.kernel[:40] or 'an unnamed one'}.")
    exercises = [slot for slot in master.slots if slot.is_answer or slot.points is not None]
    telling = [slot for slot in exercises if slot.kind == "code"] or exercises or master.slots
    recognised = len({slot.name.removesuffix("_test") for slot in telling if slot in found})
    return Rebuilt(handed.filename, cells, sentences, recognised, len(found) == len(master.slots))


def _settle_claims(cells: list[Cell], master: Master, repairs: Repairs) -> list[Cell]:
    """Leave each slot one cell at most, with the master's type, and the master's text unless it is an answer."""
    claims: dict[Slot, list[Cell]] = defaultdict(list)
    for cell in cells:
        if cell.slot:
            claims[cell.slot].append(cell)
    holders = {slot: best_claim(slot, claimants) for slot, claimants in claims.items()}
    settled = []
    for cell in cells:
        if (slot := cell.slot) is None:
            if not _is_piece_of_master(cell, master):
                settled.append(cell)
        elif holders[slot] is not cell:
            repairs.note("Kept the work in copied or split cells", slot)
            if slot.is_answer and not is_unchanged(cell):
                settled.append(Cell(cell.kind, cell.source, slot.name, attachments=cell.attachments))
            elif not slot.is_answer:
                settled += _added_to(slot, cell)
        else:
            if cell.grade_id != slot.name:
                repairs.note("Restored lost metadata", slot)
            if cell.kind != slot.kind:
                repairs.note("Restored the type of retyped cells", slot)
            cell.was_text, cell.kind = cell.kind != slot.kind == "code", slot.kind
            if slot.is_answer:
                settled.append(cell)
                continue
            if not is_as_handed_out(cell):
                repairs.note("Replaced read-only cells that were edited, or are from an earlier release", slot)
            restored = Cell(slot.kind, slot.source, slot=slot)
            added = _added_to(slot, cell)
            settled += [*added, restored] if slot.is_test else [restored, *added]
    return settled


def _is_piece_of_master(cell: Cell, master: Master) -> bool:
    """Whether an untracked cell is only a part of a read-only one, left by a split."""
    text = cell.source.strip()
    return (
        len(text) > 20
        and text not in master.given_text
        and (cell.kind != "code" or text.startswith("check."))
        and any(text in slot.released for slot in master.slots if not slot.is_answer)
    )


def _added_to(slot: Slot, cell: Cell) -> list[Cell]:
    """What the student wrote into a read-only cell, as a cell of their own."""
    if is_as_handed_out(cell):
        return []
    if slot.kind != "code":
        given = slot.released.strip()
        added = cell.source.replace(given, "").strip() if given in cell.source or cell.kind == "code" else ""
        return [Cell(cell.kind, added, attachments=cell.attachments)] if added else []
    given_lines = {ast.dump(line) for line in parse(slot.released) or []}
    lines = [line for line in cell.statements or [] if ast.dump(line) not in given_lines]
    # With a given line gone, this may be an earlier release, whose tests and data must not replace the current ones.
    if slot.is_test or not given_lines <= {ast.dump(line) for line in cell.statements or []}:
        lines = [line for line in lines if _is_new_name(slot, line)]
    comments = [text for text in cell.source.split("\n") if text.startswith("#") and text not in slot.released]
    kept = [*([] if slot.is_test else comments), *map(ast.unparse, lines)]
    return [Cell("code", "\n".join(kept))] if kept else []


def _is_new_name(slot: Slot, line: ast.stmt) -> bool:
    match line:
        case ast.FunctionDef(name=name) | ast.ClassDef(name=name) | ast.Assign(targets=[ast.Name(id=name)]):
            return not re.search(rf"^((def|class) {name}\b|{name} *=)", slot.source, re.MULTILINE)
    return isinstance(line, ast.Import | ast.ImportFrom)


def _in_master_order(cells: list[Cell], master: Master, repairs: Repairs) -> list[Cell]:
    runs: dict[Slot | None, list[Cell]] = {None: []}
    current = runs[None]
    for cell in cells:
        if cell.slot:
            current = runs[cell.slot] = []
        current.append(cell)
    handed = [slot for slot in runs if slot]
    for was, should_be in zip(handed, (slot for slot in master.slots if slot in runs), strict=True):
        if was is not should_be:
            repairs.note("Put moved cells back in order, starting at", should_be)
            break
    missing = {slot: [Cell(slot.kind, slot.source, slot=slot)] for slot in master.slots if slot not in runs}
    return runs[None] + [cell for slot in master.slots for cell in (runs | missing)[slot]]
