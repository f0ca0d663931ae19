"""Finding for the feedback the small slips that a check finds in the notebook.

The search has a run of its own, after the scores are settled. That run gets only the course's files and the cells that
the answer needs, and sees nothing hidden, so its words are safe to show and hold for all who wrote those cells.
"""

from collections.abc import Callable
from contextlib import closing, suppress
from functools import lru_cache

from coursegrader.model.errors import Ungradable
from coursegrader.repair.reading import Cell
from coursegrader.run.session import Session
from coursegrader.run.terms import OnError
from helpers.checks.needed import Needs

_LONGEST_SLIP = 500
_SEARCH = """\
from helpers.checks.edits.search import slip_in
print(slip_in({test_cell!r}, globals()))"""


class Slips:
    def __init__(self, open_session: Callable[[], Session]) -> None:
        self.open_session = open_session
        self._search = lru_cache(maxsize=1000)(self._search_anew)

    def find(self, test: Cell, cells: list[Cell]) -> str:
        """A sentence on the answer that this test checks, or nothing."""
        assert test.slot and test.slot.table
        above = [cell for cell in cells[: cells.index(test)] if not (cell.slot and cell.slot.is_test)]
        needs = Needs([statement for cell in above for statement in cell.code.statements], {test.slot.table.name})
        needed = [cell.source for cell in above if any(map(needs.is_essential, cell.code.statements))]
        return self._search(tuple(needed), test.slot.released)

    def _search_anew(self, sources: tuple[str, ...], test_cell: str) -> str:
        with closing(self.open_session()) as session, suppress(Ungradable):
            for source in sources:
                session.run(source, OnError.GO_ON)
            ran, _ = session.run(_SEARCH.format(test_cell=test_cell), OnError.FAIL_TEST)
            printed = [output["text"] for output in ran.outputs if output.get("name") == "stdout"]
            return "".join(printed).strip()[:_LONGEST_SLIP]
        return ""
