"""Trying each edit in turn, the likeliest first, until one passes the visible cases or the time is up."""

from __future__ import annotations

import ast
import copy
import sys
import time
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from types import FrameType
from typing import TYPE_CHECKING, Any

import numpy as np

from helpers.checks.attempt import attempt
from helpers.checks.cases import Case
from helpers.checks.cells import listed
from helpers.checks.code import names_used
from helpers.checks.edits import arithmetic, calls, names
from helpers.checks.edits.draft import Draft, Edit
from helpers.checks.needed import without_effects
from helpers.checks.tables import read_table

if TYPE_CHECKING:
    from helpers.checks.check import Check

SECONDS = 1.0
"""Of the processor's time, so that a busy machine finds the same slips."""
_FEWEST_TRIALS = 20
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
_NOT_TO_REPEAT = {"input", "sleep", "display", "globals", "exec", "BaseException", "plt", "plot", "hist", "sns"}
_NOT_TO_REPEAT |= {"random", "default_rng"}  # Among so many trials, draws of its own would pass one by luck.
Faults = set[str | None]
"""The parts of a result that are wrong. None stands for the whole."""


@dataclass(order=True)
class _Trial:
    """Most edits fail the first case that they meet, so that is the quickest of those that show the fault."""

    passed: bool
    seconds: float
    case: Case = field(compare=False)
    faults: Faults = field(compare=False)


class _OutOfTime(BaseException):
    """Not an Exception, so that the student's `except Exception` lets it through."""


def slip_in(test_cell: str, namespace: dict[str, Any]) -> str:
    table = read_table(test_cell, Path.cwd())
    return table.find_slip(namespace) if table else ""


def find_slip(check: Check, namespace: dict[str, Any]) -> str:
    slip = ""
    # The code under trial is anybody's, and a search that fails must cost no more than its hint.
    with suppress(_OutOfTime, Exception), without_effects(), warnings.catch_warnings(action="ignore"):
        search = _Search(check, namespace)
        # LAPACK prints a complaint for each nan that reaches it.
        on_nan: Any = "raise" if names_used(search.draft.tree) & {"polyfit", "lstsq"} else "ignore"
        with np.errstate(all=on_nan, under="ignore"), search.stopped_in_time():
            for slip in search.findings():  # noqa: B007  The last is the best, even if time then runs out.
                pass
    return slip


class _Search:
    def __init__(self, check: Check, namespace: dict[str, Any]) -> None:
        self.check, self.namespace = check, namespace
        self.deadline = time.process_time() + SECONDS
        tried = attempt(namespace, check.name, [])
        self.draft = Draft(tried.source, check.name, tried.outside_data)
        self.scope = namespace | {name: copy.deepcopy(namespace[name]) for name in tried.outside_data} | {"_np": np}

    def findings(self) -> Iterator[str]:
        """A sentence on each edit that mends more than any before it."""
        if not self._is_safe_to_repeat():
            return
        self.draft.define_edited(Edit({}, ""), self.scope)
        trials = sorted(self._timed(case) for case in self.check.cases if not case.hidden)
        at_first = fewest = {fault for trial in trials for fault in trial.faults}
        if not at_first or trials[0].seconds > SECONDS / _FEWEST_TRIALS:
            return
        cases = [trial.case for trial in trials]
        self.draft.define_watched(self.scope)
        self._faults(cases[0])
        for line, edit in _edits(self.draft):
            left = self._faults_after(edit, cases, fewest)
            if not left:
                yield f"It would pass the visible cases if line {line} {edit.words}."
                return
            if left < fewest and None not in fewest:
                fewest = left
                mended = listed(sorted(map(str, at_first - left)))
                yield f"Its {mended} would be right in the visible cases if line {line} {edit.words}."

    def _timed(self, case: Case) -> _Trial:
        start = time.process_time()
        faults = self._faults(case)
        return _Trial(not faults, time.process_time() - start, case, faults)

    def _faults_after(self, edit: Edit, cases: list[Case], fewest: Faults) -> Faults:
        """An edit is given up as soon as it can be no better than the best so far."""
        try:
            self.draft.define_edited(edit, self.scope)
        except Exception:
            return {None}
        left: Faults = set()
        for case in cases:
            left |= self._faults(case)
            if not left < fewest:
                break
        return left

    def _faults(self, case: Case) -> Faults:
        self._check_time()
        check = self.check
        outcome = attempt(self.scope, check.name, [{"arguments": case.packed}]).outcomes[0]
        differences = case.differences(check.summarised(case, outcome), check.parts)
        return {None if check.summary else difference.part or None for difference in differences}

    def _check_time(self, *_: Any) -> Callable[..., Any]:
        if time.process_time() > self.deadline:
            raise _OutOfTime
        return self._check_time

    @contextmanager
    def stopped_in_time(self) -> Iterator[None]:
        """An edit can make a loop endless. It is stopped in the student's own code, never inside a library."""

        def on_call(frame: FrameType, event: str, argument: Any) -> Callable[..., Any] | None:
            is_own = frame.f_globals is self.scope or frame.f_globals is self.namespace
            return self._check_time if is_own else None

        before = sys.gettrace()
        if self._may_run_long():  # Tracing slows the libraries too.
            sys.settrace(on_call)
        try:
            yield
        finally:
            sys.settrace(before)

    def _may_run_long(self) -> bool:
        repeating = [node for node in self.draft.parents if isinstance(node, ast.While | ast.Lambda | ast.FunctionDef)]
        return len(repeating) > 1 or bool(self._called)

    def _is_safe_to_repeat(self) -> bool:
        """Whether running it again and again shows nothing, waits for nothing and can be stopped."""
        used = names_used(self.draft.tree).union(*(function.__code__.co_names for function in self._called))
        catches_all = [node for node in self.draft.parents if isinstance(node, ast.ExceptHandler) and not node.type]
        return bool(self.draft.tree.body) and not catches_all and not used & _NOT_TO_REPEAT

    @cached_property
    def _called(self) -> list[Any]:
        """The notebook's functions that the answer uses."""
        used = [self.namespace.get(name) for name in names_used(self.draft.tree)]
        return [each for each in used if getattr(each, "__globals__", None) is self.namespace]


def _edits(draft: Draft) -> Iterator[tuple[int, Edit]]:
    for rule in _RULES:
        for node in draft.nodes:
            for edit in rule(node, draft):
                for each in (edit, *_everywhere(edit, node, draft)):
                    if each.may_resize or draft.sizes.isdisjoint(each.changes):
                        yield node.lineno, each


def _everywhere(edit: Edit, node: ast.AST, draft: Draft) -> Iterator[Edit]:
    twins = draft.twins.get(draft.text(node), [])
    if len(twins) > 1 and twins[0] is node and list(edit.changes) == [node]:
        changes = dict.fromkeys(twins, edit.changes[node])
        yield replace(edit, changes=changes, words=f"{edit.words}, and likewise at each other {draft.quote(node)}")
