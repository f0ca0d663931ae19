"""When each check in a notebook is judged. The hand-in cell and the grader both follow these rules.

A check is judged where it stands. Students run cells in any order, so:

- A function that is not right there is tried once more after the cells below, if they could mend it. The better counts.
- A question is asked again after each cell below that answers it. The last choice counts.
- Neither looks past a given cell that defines the same name, which would answer for the student.
"""

import ast
import re
import textwrap
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from helpers.checks.question import Question
from helpers.checks.recognising import code_of
from helpers.checks.statements import ANY_NAME, binds, reads
from helpers.checks.tables import Table
from helpers.checks.verdict import Cause, Status, Verdict

_DECLARATIONS = ast.FunctionDef | ast.Import | ast.ImportFrom


@dataclass(eq=False)
class Step:
    """A code cell. For a check, `source` is the text that the student sees, without hidden cases."""

    source: str
    table: Table | None = None
    is_own: bool = True
    """Whether the student wrote any of it."""

    @cached_property
    def words(self) -> set[str]:
        return set(re.findall(r"\w+", self.source))

    @property
    def bound(self) -> frozenset[str]:
        return code_of(self.source).bound

    @property
    def only_declares(self) -> bool:
        """Whether it can change nothing but the names that it binds."""
        statements = code_of(self.source).statements
        if not statements or ANY_NAME in self.bound:
            return False
        return all(isinstance(statement, _DECLARATIONS) for statement in statements)


def judge_in_order(
    steps: list[Step], run: Callable[[Step], object], judge: Callable[[Step], Verdict]
) -> dict[Step, Verdict]:
    """Go through a notebook: `run` runs a cell, and `judge` tries a check on all that has run. Each check's verdict."""
    own_words = {word for step in steps if step.is_own and not step.table for word in step.words}
    own_words -= {step.table.name for step in steps if step.table}
    verdicts: dict[Step, Verdict] = {}
    pending: list[_Check] = []
    words_above: set[str] = set()
    for step in steps:
        if step.table:
            if lent := _lent(step, own_words):
                run(Step(lent, is_own=False))
            verdicts[step] = judge(step)
            pending.append(_Check(step, step.table, words_above | {step.table.name}, verdicts, judge))
            continue
        for check in list(pending):
            if not step.is_own and check.is_bound_by(step):
                check.finish()
                pending.remove(check)
        run(step)
        for check in pending:
            check.follow(step)
        if step.is_own:
            words_above |= step.words
    for check in pending:
        check.finish()
    return verdicts


@dataclass(eq=False)
class _Check:
    """A check that has been judged once, as the cells below it run."""

    step: Step
    table: Table
    words_above: set[str]
    verdicts: dict[Step, Verdict]
    judge: Callable[[Step], Verdict]
    may_be_mended: bool = False

    def is_bound_by(self, step: Step) -> bool:
        return self.table.name in step.words and self.table.name in step.bound

    def follow(self, later: Step) -> None:
        if isinstance(self.table, Question) and self.is_bound_by(later):
            again = self.judge(self.step)
            if self._is_settled(again) or not self._is_settled(self.verdicts[self.step]):
                self.verdicts[self.step] = again
        elif not self.may_be_mended and not self._is_settled(self.verdicts[self.step]):
            may_change_anything = later.is_own and not later.only_declares
            self.may_be_mended = may_change_anything or not self.words_above.isdisjoint(later.bound)

    def finish(self) -> None:
        first = self.verdicts[self.step]
        if self._is_settled(first) or not self.may_be_mended:
            return
        second = self.judge(self.step)
        was_absent = first.status == Status.BLANK or first.cause in (Cause.UNDEFINED, Cause.BROKEN_CELL)
        if second.score > first.score or was_absent or self._is_settled(second):
            self.verdicts[self.step] = second

    def _is_settled(self, verdict: Verdict) -> bool:
        """Whether this is a right answer, or a choice among a question's options."""
        if isinstance(self.table, Question) and verdict.cause in {f"option_{key}" for key in self.table.options}:
            return True
        return verdict.status == Status.RIGHT


def _lent(check: Step, own_words: set[str]) -> str:
    """Code that makes the names which the student's code takes from a check's cell, unless they have their own."""
    wanted = own_words & check.bound
    if not wanted:
        return ""
    lines: list[str] = []
    for statement in reversed(code_of(check.source).statements):
        if names := sorted(wanted & binds(statement)):
            wanted |= reads(statement)
            lines.insert(0, f"if {names[0]!r} not in globals():\n{textwrap.indent(ast.unparse(statement), '    ')}")
    return "\n".join(lines)
