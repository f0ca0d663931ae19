"""Taking a rebuilt notebook through a run, and reaching a verdict on each of its tests.

A course check never runs in the student's process: only its inputs go in, and plain data come out.
"""

import builtins
from dataclasses import dataclass, field, replace
from typing import Any

from nbformat import NotebookNode, from_dict
from nbgrader.utils import determine_grade

from coursegrader.grading.marked_notebook import Output, safe_outputs
from coursegrader.model.slot import Slot
from coursegrader.repair.reading import Cell
from coursegrader.run.sandbox import Stopped
from coursegrader.run.session import Session
from helpers.checks import Check
from helpers.checks.attempt import Attempt, Failure
from helpers.checks.tables import Table
from helpers.checks.verdict import Verdict, notice


@dataclass
class Judged:
    outputs: dict[Cell, list[Output]] = field(default_factory=dict)
    verdicts: dict[str, Verdict] = field(default_factory=dict)
    stops: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)


class Judge:
    def __init__(self, cells: list[Cell], session: Session) -> None:
        self.cells = [cell for cell in cells if cell.kind == "code" and cell.source.strip()]
        self.session = session
        self.result = Judged()

    def judge(self) -> Judged:
        checked: list[tuple[Cell, Slot, Table]] = []
        for cell in self.cells:
            if cell.slot and cell.slot.table:
                self.result.verdicts[cell.slot.name] = self._check(cell.slot, cell.slot.table)
                checked.append((cell, cell.slot, cell.slot.table))
            else:
                self._run(cell)
        for cell, slot, table in checked:
            verdict = self.result.verdicts[slot.name]
            if self._later_cells_may_help(cell, table, verdict):
                second = self._check(slot, table)
                if second.score > verdict.score or verdict.cause == "undefined" or verdict.status == "blank":
                    verdict = self.result.verdicts[slot.name] = second
            shown = notice(verdict.status, verdict.advice, verdict.detail)
            self.result.outputs[cell] = [{"output_type": "display_data", "data": shown, "metadata": {}}]
        return self.result

    def _later_cells_may_help(self, test: Cell, table: Table, verdict: Verdict) -> bool:
        """An answer, or something that it needs, may stand below its check. A question gets no second guess."""
        if verdict.status == "right":
            return False
        later = [cell for cell in self.cells[self.cells.index(test) :] if not cell.slot or cell.slot.is_answer]
        if verdict.cause in ("undefined", "exception") or verdict.status == "blank":
            return bool(later) and (verdict.status != "blank" or any(table.name in cell.source for cell in later))
        is_redefined = any(table.name in cell.defines for cell in later)
        if is_redefined and not isinstance(table, Check):
            self.result.doubts.append(f"{table.name} is answered again below its check; the first answer was graded.")
        return is_redefined and isinstance(table, Check)

    def _check(self, slot: Slot, table: Table) -> Verdict:
        try:
            if slot.imports:
                self.session.run(slot.imports, False, _read_reply)
            tried = self.session.call(table.name, table.calls())
        except Stopped as stopped:
            message = self._stopped(f"`{table.name}`", stopped)
            return Verdict("wrong", 0, message, f"stopped_{stopped.reason[:20]}")
        verdict = table.judge(self._with_own_code_only(tried))
        if verdict.cause == "undefined":
            verdict = replace(verdict, message=f"{verdict.message} {self._error_in_answer(table.name)}".strip())
        if slot.points != table.points:
            verdict = replace(verdict, score=round(verdict.score / table.points * (slot.points or 0), 2))
        return verdict

    def _with_own_code_only(self, tried: Attempt) -> Attempt:
        """Feedback quotes code, so the process must not be able to pass off hidden inputs as code."""
        holders: list[Attempt | Failure] = [tried, *(outcome.failure for outcome in tried.outcomes if outcome.failure)]
        for holder in holders:
            if not any(holder.source.strip() in cell.source for cell in self.cells):
                holder.source = ""
        return tried

    def _error_in_answer(self, name: str) -> str:
        answers = (cell for cell in self.cells if cell.slot and cell.slot.defines == name)
        kinds = [output.get("ename", "") for cell in answers for output in self.result.outputs.get(cell, [])]
        return "".join([f"Its cell stopped with {kind}." for kind in kinds if hasattr(builtins, kind)][-1:])

    def _run(self, cell: Cell) -> None:
        test = cell.slot if cell.slot and cell.slot.is_test else None
        try:
            outputs, finished = self.session.run(cell.source, test is not None, _read_reply)
            failure = "This test did not pass."
        except Stopped as stopped:
            failure = self._stopped(f"The cell `{cell.slot.name}`" if cell.slot else "A cell of your own", stopped)
            outputs = [{"output_type": "error", "ename": "Stopped", "evalue": failure, "traceback": [failure]}]
            finished = False
        self.result.outputs[cell] = outputs
        if test:
            score = _ordinary_score(test, outputs) if finished else 0
            passed = finished and score == test.points
            verdict = Verdict("right", score, "This test passed.") if passed else Verdict("wrong", score, failure)
            self.result.verdicts[test.name] = verdict

    def _stopped(self, subject: str, stopped: Stopped) -> str:
        message = f"{subject} was stopped: it {self.session.pool.limits.explain(stopped.reason)}"
        self.result.stops.append(message)
        return message


def _read_reply(reply: dict[str, Any]) -> tuple[list[Output], bool]:
    return safe_outputs(reply["outputs"]), reply["finished"] is True


def _ordinary_score(test: Slot, outputs: list[Output]) -> float:
    """An instructor's own test cell scores by nbgrader's rules."""
    cell = NotebookNode(cell_type="code", metadata=from_dict({"nbgrader": test.flags}), outputs=from_dict(outputs))
    try:
        return float(determine_grade(cell)[0] or 0)
    except (ValueError, KeyError):  # A last value above the maximum, or one with no text.
        return 0
