"""Rebuilding a notebook on its master: the student's cells in the student's order, with the master's tests.

An undamaged notebook goes through unchanged, but for its hidden tests.
"""

from dataclasses import dataclass, field

from coursegrader.model.master import Master
from coursegrader.model.slot import Slot
from coursegrader.repair.answers import find_answers
from coursegrader.repair.claims import settle_claims
from coursegrader.repair.joining import rejoin
from coursegrader.repair.matching import identify
from coursegrader.repair.ordering import put_in_order
from coursegrader.repair.reading import Cell
from coursegrader.repair.repairs import Repairs
from helpers.checks.notebook import SavedNotebook


@dataclass(eq=False)
class Rebuilt:
    filename: str
    cells: list[Cell]
    repairs: list[str]
    found: set[Slot]
    """The slots whose cells, or whose answers, were in the notebook."""
    holds: list[str] = field(default_factory=list)

    @property
    def code(self) -> list[Cell]:
        return [cell for cell in self.cells if cell.kind == "code" and cell.source.strip()]

    @property
    def answers(self) -> dict[Slot, list[Cell]]:
        """The cells of each answer that is not blank."""
        answers: dict[Slot, list[Cell]] = {}
        for cell in self.cells:
            for slot in cell.part_of:
                answers.setdefault(slot, []).append(cell)
        return answers

    @property
    def work(self) -> tuple[tuple[str, str, str], ...]:
        """All that the student wrote, for comparing one copy of a notebook with another."""
        work = []
        for cell in self.cells:
            if not cell.is_untouched and cell.source.strip():
                work.append((cell.slot.name if cell.slot else "", cell.source.strip(), repr(cell.attachments)))
        return tuple(work)


def rebuild(handed: SavedNotebook, master: Master) -> Rebuilt:
    repairs = Repairs()
    cells = [Cell(**vars(cell)) for cell in handed.cells]
    identify(cells, master)
    cells = rejoin(cells, repairs)
    cells = settle_claims(cells, repairs)
    found = {cell.slot for cell in cells if cell.slot}
    cells = put_in_order(cells, master, repairs)
    find_answers(cells, found, master, repairs)
    for cell in cells:
        found |= {slot for slot in cell.part_of if slot.names & cell.code.bound}
    for slot in master.slots:
        if slot not in found:
            repairs.note("Restored missing cells", slot)

    sentences = repairs.sentences()
    kernel = master.kernelspec.get("name", handed.kernel)
    if handed.kernel != kernel:
        sentences.append(f"Ran on the kernel {kernel}, not {handed.kernel[:40] or 'an unnamed one'}.")
    return Rebuilt(handed.filename, cells, sentences, found)
