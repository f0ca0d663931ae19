"""When each check in a notebook is judged. The hand-in cell and the grader both follow these rules.

A check is judged where it stands. Students run cells in any order, so:

- A function that is not right there is tried once more after the cells below, if they could mend it. The better counts.
- If it is still not right, it is tried after the statements that used a name above its definition have run again.
- A question is asked again after each cell below that answers it. The last choice counts.
- None of these looks past a given cell that defines the same name, which would answer for the student.
"""

import ast
import re
import textwrap
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache

from helpers.checks.early import to_run_again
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
    has_run: list[Step] = []
    for step in steps:
        if step.table:
            if lent := _lent(step, own_words):
                has_run.append(Step(lent, is_own=False))
                run(has_run[-1])
            verdicts[step] = judge(step)
            pending.append(_Check(step, step.table, words_above | {step.table.name}, verdicts, judge))
            continue
        for check in list(pending):
            if not step.is_own and check.is_bound_by(step):
                check.finish()
                pending.remove(check)
        run(step)
        has_run.append(step)
        for check in pending:
            check.follow(step)
        if step.is_own:
            words_above |= step.words
    for check in pending:
        check.finish()
    _try_after_early_statements([check for check in pending if check.is_open], has_run, run)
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

    @property
    def is_open(self) -> bool:
        return not self._is_settled(self.verdicts[self.step])

    def is_bound_by(self, step: Step) -> bool:
        return self.table.name in step.words and self.table.name in step.bound

    def follow(self, later: Step) -> None:
        if isinstance(self.table, Question) and self.is_bound_by(later):
            again = self.judge(self.step)
            if self._is_settled(again) or self.is_open:
                self.verdicts[self.step] = again
        elif not self.may_be_mended and self.is_open:
            may_change_anything = later.is_own and not later.only_declares
            self.may_be_mended = may_change_anything or not self.words_above.isdisjoint(later.bound)

    def finish(self) -> None:
        if self.is_open and self.may_be_mended:
            self.try_again()

    def try_again(self) -> None:
        first = self.verdicts[self.step]
        second = self.judge(self.step)
        was_absent = first.status == Status.BLANK or first.cause in (Cause.UNDEFINED, Cause.BROKEN_CELL)
        if second.score > first.score or was_absent or self._is_settled(second):
            self.verdicts[self.step] = second

    def _is_settled(self, verdict: Verdict) -> bool:
        """Whether this is a right answer, or a choice among a question's options."""
        if isinstance(self.table, Question) and verdict.cause in {f"option_{key}" for key in self.table.options}:
            return True
        return verdict.status == Status.RIGHT


def _try_after_early_statements(checks: list[_Check], has_run: list[Step], run: Callable[[Step], object]) -> None:
    """This comes last, so that it can spoil no answer that is right without it."""
    if not checks:
        return
    statements = to_run_again([statement for step in has_run for statement in code_of(step.source).statements])
    if not statements:
        return
    for statement in statements:
        run(Step(ast.unparse(statement)))
    for check in checks:
        check.try_again()


def _lent(check: Step, own_words: set[str]) -> str:
    """Code that makes the names which the student's code takes from a check's cell, unless they have their own."""
    wanted = check.bound & own_words
    return _making(wanted, check.source) if wanted else ""


@lru_cache(maxsize=256)
def _making(taken: frozenset[str], source: str) -> str:
    wanted = set(taken)
    lines: list[str] = []
    for statement in reversed(code_of(source).statements):
        if names := sorted(wanted & binds(statement)):
            wanted |= reads(statement)
            lines.insert(0, f"if {names[0]!r} not in globals():\n{textwrap.indent(ast.unparse(statement), '    ')}")
    return "\n".join(lines)
