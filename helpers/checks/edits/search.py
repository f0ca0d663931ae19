"""Trying each edit in turn, the likeliest first, until one passes the visible cases or the time is up."""

from __future__ import annotations

import ast
import time
import warnings
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from helpers.checks.attempt import attempt
from helpers.checks.cases import Case
from helpers.checks.cells import listed
from helpers.checks.code import names_used
from helpers.checks.edits import arithmetic, brakes, calls, names
from helpers.checks.edits.draft import Draft, Edit
from helpers.checks.edits.scope import Reach, next_shared_draw, unnoticed
from helpers.checks.edits.sizes import sizing_code
from helpers.checks.needed import without_effects
from helpers.checks.tables import read_table

if TYPE_CHECKING:
    from helpers.checks.check import Check

SECONDS = 1.0
"""Of the processor's time, so that a busy machine finds the same slips."""
_FEWEST_TRIALS = 20
_OVERRUN = 0.1
"""The share of the time that one call may add to what it took unedited. An endless loop fills the memory fast."""
_RULES = (
    calls.functions,
    arithmetic.scales,
    arithmetic.result_sign,
    arithmetic.removals,
    arithmetic.operators,
    calls.missing_values,
    names.variables,
    arithmetic.brackets,
    arithmetic.operand_order,
    calls.needless_calls,
    calls.argument_order,
    calls.options,
    calls.forms,
    arithmetic.common_steps,
    names.columns,
    names.lines,
    names.line_order,
    arithmetic.off_by_one,
    names.exchanges,
    names.values_for_variables,
    arithmetic.rare_steps,
    arithmetic.missing_factors,
)
Faults = set[str | None]
"""The parts of a result that are wrong. None stands for the whole."""


@dataclass(order=True)
class _Trial:
    """Most edits fail the first case that they meet, so that is the quickest of those that show the fault."""

    passed: bool
    seconds: float
    case: Case = field(compare=False)
    faults: Faults = field(compare=False)


def slip_in(test_cell: str, namespace: dict[str, Any]) -> str:
    table = read_table(test_cell, Path.cwd())
    return table.find_slip(namespace) if table else ""


def find_slip(check: Check, namespace: dict[str, Any]) -> str:
    slip = ""
    # The code under trial is anybody's, and a search that fails must cost no more than its hint.
    with (
        suppress(brakes.OutOfTime, Exception),
        without_effects(),
        unnoticed(),
        warnings.catch_warnings(action="ignore"),
    ):
        search = _Search(check, namespace)
        # LAPACK prints a complaint for each nan that reaches it.
        on_nan: Any = "raise" if names_used(search.draft.tree) & {"polyfit", "lstsq"} else "ignore"
        with np.errstate(all=on_nan, under="ignore"):
            for slip in search.findings():  # noqa: B007  The last is the best, even if time then runs out.
                pass
    return slip


class _Search:
    def __init__(self, check: Check, namespace: dict[str, Any]) -> None:
        self.check = check
        self.deadline = time.process_time() + SECONDS
        tried = attempt(namespace, check.name, [])
        self.draft = Draft(tried.source, check.name, tried.outside_data)
        self.reach = Reach({check.name} | self.draft.outer_names, namespace)
        self.scope = self.reach.copied()
        self.brakes = brakes.Brakes([self.scope, namespace] if self._needs_tracing() else [])
        self.scope |= {"_np": np, brakes.NAME: self.brakes}

    def findings(self) -> Iterator[str]:
        """A sentence on each edit that mends more than any before it."""
        if not self._is_safe_to_repeat():
            return
        draw = next_shared_draw()
        self.draft.define_edited(Edit({}, ""), self.scope)
        trials = sorted(self._timed(case) for case in self.check.cases if not case.hidden)
        at_first = fewest = {fault for trial in trials for fault in trial.faults}
        if not at_first or trials[0].seconds > SECONDS / _FEWEST_TRIALS or next_shared_draw() != draw:
            return
        self.draft.define_watched(self.scope)
        self._faults(trials[0].case, self.deadline)
        if self.draft.has_a_long_column:
            return
        for line, edit in _edits(self.draft):
            if time.process_time() > self.deadline:
                return
            left = self._faults_after(edit, trials, fewest)
            if not left:
                yield f"It would pass the visible cases if line {line} {edit.words}."
                return
            if left < fewest and None not in fewest:
                fewest = left
                mended = listed(sorted(map(str, at_first - left)))
                yield f"Its {mended} would be right in the visible cases if line {line} {edit.words}."

    def _timed(self, case: Case) -> _Trial:
        start = time.process_time()
        faults = self._faults(case, self.deadline)
        return _Trial(not faults, time.process_time() - start, case, faults)

    def _faults_after(self, edit: Edit, trials: list[_Trial], fewest: Faults) -> Faults:
        """An edit is given up as soon as it can be no better than the best so far."""
        left: Faults = set()
        try:
            self.draft.define_edited(edit, self.scope)
            for trial in trials:
                overdue = time.process_time() + trial.seconds + _OVERRUN * SECONDS
                left |= self._faults(trial.case, min(overdue, self.deadline))
                if not left < fewest:
                    break
        except (Exception, brakes.OutOfTime):
            return {None}
        return left

    def _faults(self, case: Case, deadline: float) -> Faults:
        if time.process_time() > deadline:
            raise brakes.OutOfTime
        check = self.check
        with self.brakes.applied_at(deadline):
            outcome = attempt(self.scope, check.name, [{"arguments": case.packed}]).outcomes[0]
        differences = case.differences(check.summarised(case, outcome), check.parts)
        return {None if check.summary else difference.part or None for difference in differences}

    def _needs_tracing(self) -> bool:
        """Whether it could run on and on other than in a `for` loop of its own, which has brakes."""
        repeating = [node for node in self.draft.parents if isinstance(node, ast.While | ast.Lambda | ast.FunctionDef)]
        return len(repeating) > 1 or not self.reach.functions.isdisjoint(self.draft.outer_names)

    def _is_safe_to_repeat(self) -> bool:
        catches_all = [node for node in self.draft.parents if isinstance(node, ast.ExceptHandler) and not node.type]
        return bool(self.draft.tree.body) and not catches_all and self.reach.is_safe_to_repeat()


def _edits(draft: Draft) -> Iterator[tuple[int, Edit]]:
    sizes = sizing_code(draft.tree)
    for rule in _RULES:
        for node in draft.nodes:
            for edit in rule(node, draft):
                for each in (edit, *_everywhere(edit, node, draft)):
                    if each.may_resize or sizes.isdisjoint(each.changes):
                        yield node.lineno, each


def _everywhere(edit: Edit, node: ast.AST, draft: Draft) -> Iterator[Edit]:
    twins = draft.twins.get(draft.text(node), [])
    if len(twins) > 1 and twins[0] is node and list(edit.changes) == [node]:
        changes = dict.fromkeys(twins, edit.changes[node])
        yield replace(edit, changes=changes, words=f"{edit.words}, and likewise at each other {draft.quote(node)}")
