"""Taking a rebuilt notebook through a run, and reaching a verdict on each of its tests.

A course check never runs in the student's process: only its inputs go in, and plain data come out.
"""

import builtins
import errno
import os
from dataclasses import dataclass, field, replace

from coursegrader.gradebook.scoring import ordinary_score
from coursegrader.grading.failures import assertion_message, describe_failure, runnable
from coursegrader.grading.marked_notebook import Output
from coursegrader.model.slot import Slot
from coursegrader.repair.reading import Cell
from coursegrader.run.limits import Reason, Stopped
from coursegrader.run.scratch import is_temporary_disk_full
from coursegrader.run.session import Ran, Session
from coursegrader.run.terms import Kind, Lack, OnError
from helpers.checks import Check
from helpers.checks.attempt import Attempt, Failure
from helpers.checks.blanks import left_blank
from helpers.checks.history import syntax_problem
from helpers.checks.order import Step, judge_in_order
from helpers.checks.tables import Table
from helpers.checks.verdict import Cause, Status, Verdict, notice


@dataclass
class Judged:
    outputs: dict[Cell, list[Output]] = field(default_factory=dict)
    verdicts: dict[str, Verdict] = field(default_factory=dict)
    stops: list[str] = field(default_factory=list)
    lacks: dict[str, Lack] = field(default_factory=dict)
    """What each test that lost points lacked, if the cause lay outside the notebook."""
    computed_messages: dict[str, str] = field(default_factory=dict)
    """What visible assertions said as they failed. The process may have seen hidden tests by then."""

    def show(self, test: Cell, verdict: Verdict) -> None:
        assert test.slot
        self.verdicts[test.slot.name] = verdict
        self.outputs[test] = [_display(notice(verdict.status, verdict.advice, verdict.detail))]
        if verdict.picture:
            self.outputs[test].append(_display({"image/png": verdict.picture, "text/plain": "The plot"}))


class Judge:
    """`cells` are the notebook's code cells."""

    def __init__(self, cells: list[Cell], session: Session, harmless_stderr: str) -> None:
        self.cells = {_step(cell): cell for cell in cells}
        self.session = session
        self.harmless_stderr = harmless_stderr
        self.checked_names = {step.table.name for step in self.cells if step.table}
        self.has_ordinary_tests = any(_ordinary_test(cell) for cell in cells)
        self.result = Judged()

    def judge(self) -> Judged:
        for step, verdict in judge_in_order(list(self.cells), self._run, self._check).items():
            cell = self.cells[step]
            assert cell.slot and step.table
            if cell.slot.points != step.table.points:
                verdict = replace(verdict, score=round(verdict.score / step.table.points * (cell.slot.points or 0), 2))
            self.result.show(cell, verdict)
        self._settle_lacks()
        return self.result

    def visible_messages(self, names: set[str]) -> dict[str, str]:
        """What these tests' assertions say when nothing hidden is run."""
        messages: dict[str, str] = {}
        for step, cell in self.cells.items():
            if messages.keys() == names:
                break
            if test := _ordinary_test(cell):
                ran, _ = self.session.run(test.released, OnError.FAIL_TEST)
                if test.name in names:
                    messages[test.name] = assertion_message(ran)
            elif not step.table:
                self._run(step)
        return messages

    def _settle_lacks(self) -> None:
        failed = [name for name, verdict in self.result.verdicts.items() if verdict.status != Status.RIGHT]
        if failed and is_temporary_disk_full():
            self.result.lacks |= dict.fromkeys(failed, Lack(Kind.RESOURCES, os.strerror(errno.ENOSPC)))
        if self.session.was_killed:
            self.result.lacks |= dict.fromkeys(failed, Lack(Kind.KILLED))
        self.result.lacks = {name: self.result.lacks[name] for name in failed if name in self.result.lacks}

    def _check(self, step: Step) -> Verdict:
        table, slot = step.table, self.cells[step].slot
        assert table and slot
        if self.cells[step].checks_a_blank:
            return left_blank(table.name)
        try:
            tried, lack = self.session.call(table.name, table.calls())
        except Stopped as stopped:
            message = self._note_stop(f"`{table.name}`", stopped.reason)
            return Verdict(Status.WRONG, 0, message, f"stopped_{stopped.reason}")
        self.result.lacks.pop(slot.name, None)
        if lack:
            self.result.lacks[slot.name] = lack
        verdict = table.judge(self._with_own_code_only(tried))
        if verdict.cause == Cause.UNDEFINED or verdict.status == Status.BLANK:
            return self._with_error_in_cell(verdict, table)
        return verdict

    def _with_own_code_only(self, tried: Attempt) -> Attempt:
        """Feedback quotes code, so the process must not be able to pass off hidden inputs as code."""
        holders: list[Attempt | Failure] = [tried, *(outcome.failure for outcome in tried.outcomes if outcome.failure)]
        for holder in holders:
            if not any(holder.source.strip() in step.source for step in self.cells):
                holder.source = ""
        return tried

    def _with_error_in_cell(self, verdict: Verdict, table: Table) -> Verdict:
        """Say so if an answer is absent because its cell failed."""
        name = table.name
        for cell, outputs in self.result.outputs.items():
            kinds = [output["ename"] for output in outputs if hasattr(builtins, output.get("ename", ""))]
            if not kinds or cell.is_untouched or not any(name in slot.names for slot in cell.part_of):
                continue
            if not cell.code.is_python and (problem := syntax_problem(cell.source)):
                return Verdict(Status.WRONG, 0, f"The cell that defines `{name}` {problem}", Cause.BROKEN_CELL)
            if isinstance(table, Check) and table.variable and kinds[0] != NotImplementedError.__name__:
                message = f"The cell that defines `{name}` stopped with {kinds[0]}."
                return Verdict(Status.WRONG, 0, message, Cause.BROKEN_CELL)
            if verdict.cause == Cause.UNDEFINED:
                return replace(verdict, message=f"{verdict.message} Its cell stopped with {kinds[0]}.")
        return verdict

    def _run(self, step: Step) -> None:
        cell = self.cells.get(step) or Cell("code", step.source)
        test = _ordinary_test(cell)
        if test:
            ran, reasons = self.session.run(runnable(cell.source), OnError.FAIL_TEST, is_given=True)
        else:
            ran, reasons = self.session.run(cell.source, self._on_error(step), is_given=not step.is_own)
        subject = f"The cell `{cell.slot.name}`" if cell.slot else "A cell of your own"
        stops = [self._note_stop(subject, reason) for reason in reasons]
        errors = [{"output_type": "error", "ename": "Stopped", "evalue": text, "traceback": [text]} for text in stops]
        self.result.outputs[cell] = ran.outputs + errors
        if test:
            self.result.verdicts[test.name] = Verdict(Status.WRONG, 0, stops[0]) if stops else self._score(test, ran)

    def _on_error(self, step: Step) -> OnError:
        """An ordinary test may pass on the lines after a stub's `raise`, so above one a cell ends as in Jupyter."""
        if not self.checked_names or not step.is_own:
            return OnError.GO_ON_IF_OUTSIDE
        if not self.has_ordinary_tests or self.checked_names & step.bound:
            return OnError.GO_ON
        return OnError.GO_ON_IF_OUTSIDE

    def _score(self, test: Slot, ran: Ran) -> Verdict:
        score = ordinary_score(test, ran.outputs, self.harmless_stderr) if ran.finished else 0
        if ran.finished and score == test.points:
            return Verdict(Status.RIGHT, score, "This test passed.")
        if ran.lack:
            self.result.lacks[test.name] = ran.lack
        failure = describe_failure(test, ran)
        if failure.has_computed_message:
            self.result.computed_messages[test.name] = assertion_message(ran)
        return Verdict(Status.WRONG, score, failure.text)

    def _note_stop(self, subject: str, reason: Reason) -> str:
        message = f"{subject} was stopped: it {self.session.pool.limits.explain(reason)}"
        if message not in self.result.stops:
            self.result.stops.append(message)
        return message


def _display(data: dict[str, str]) -> Output:
    return {"output_type": "display_data", "data": data, "metadata": {}}


def _step(cell: Cell) -> Step:
    if cell.slot and cell.slot.table:
        return Step(cell.slot.released, cell.slot.table, is_own=False)
    if cell.slot and cell.slot.is_test:
        return Step(cell.slot.released, is_own=False)
    return Step(cell.source, is_own=not cell.is_untouched)


def _ordinary_test(cell: Cell) -> Slot | None:
    if cell.slot and cell.slot.is_test and not cell.slot.table:
        return cell.slot
    return None
