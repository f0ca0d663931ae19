"""A coding exercise: its cases and known mistakes, and the verdict on an attempt."""

from __future__ import annotations

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np

from helpers.checks import known, slips
from helpers.checks.attempt import Attempt, Call, Outcome
from helpers.checks.cases import Case
from helpers.checks.cells import Long, Tolerance
from helpers.checks.digest import digest
from helpers.checks.features import Feature
from helpers.checks.mismatch import diagnose
from helpers.checks.plots import PanelTarget, Plot, only_labels
from helpers.checks.rows import Rows, lost_columns
from helpers.checks.tables import Table
from helpers.checks.targets import But, Difference, Entries
from helpers.checks.verdict import Cause, Status, Verdict

_SHARE_WITHOUT_LABELS = 0.75
_UNEXPLAINED = {Cause.UNRECOGNISED, Cause.INEXACT, Cause.RELATED, Cause.UNUSED_ARGUMENT, Cause.CHANGED_ARGUMENT}
_UNEXPLAINED |= {Cause.EXCEPTION, Cause.SHAPE, Cause.MISSING_VALUES, Cause.ROWS, Cause.UNFINISHED}
_PNG = re.compile(r"iVBORw0KGgo[A-Za-z0-9+/=]{0,3000000}")


class Check(Table):
    """`docs/authoring.md` describes the options."""

    # `course tabulate` writes these, so that a test cell needs no more imports.
    but, entries, frame, long = But, Entries, Rows, Long
    figure, panel, mark = Plot, PanelTarget, Feature

    def __init__(
        self,
        name: str,
        *,
        points: float = 1,
        section: str = "",
        parts: tuple[str, ...] = (),
        rtol: float = 1e-3,
        atol: float = 1e-12,
        summary: Callable[..., Any] | None = None,
        length: str = "",
        variable: bool = False,
        plot: bool = False,
        ordered: bool = False,
    ) -> None:
        super().__init__(name, points=points, section=section)
        self.parts, self.tolerance = parts, Tolerance(rtol, atol)
        self.summary, self.length = summary, length
        self.variable, self.plot, self.ordered = variable, plot, ordered
        self.cases: list[Case] = []
        self.hints: known.Hints = {}

    def mistake(self, name: str, hint: str, section: str = "") -> None:
        self.hints[name] = (hint, section or self.section)

    def visible(self, /, **arguments: Any) -> Case:
        self.cases.append(Case(arguments, False, self.tolerance))
        return self.cases[-1]

    def hidden(self, kind: str = "", /, **arguments: Any) -> Case:
        self.cases.append(Case(arguments, True, self.tolerance, kind))
        return self.cases[-1]

    def calls(self) -> list[Call]:
        if any(case.expected is None for case in self.cases):
            raise ValueError(f"A case of {self.name} has no values yet. Run `course tabulate`.")
        pictured = self._pictured()
        return [
            {"arguments": case.packed, "plot": self.plot, "picture": index == pictured}
            for index, case in enumerate(self.cases)
        ]

    def summarised(self, case: Case, outcome: Outcome) -> Outcome:
        """The outcome to compare with the table."""
        if self.summary is None:
            return outcome
        result, size = _rebuilt(outcome)
        numbers = None
        if result is not None and (not self.length or size == (case.arguments[self.length],)):
            with suppress(LookupError, AttributeError, TypeError, ValueError, ZeroDivisionError):  # A missing column.
                numbers = np.asarray(self.summary(result, **case.arguments), dtype=float)
        return replace(outcome, numbers=numbers)

    def judge(self, tried: Attempt) -> Verdict:
        if self.variable and not tried.defined:
            message = f"`{self.name}` has no value yet: its cell is unanswered, has not run, or stopped with an error."
            return Verdict(Status.BLANK, 0, message, Cause.UNDEFINED)
        if self.variable and not self.cases:
            return Verdict(Status.RIGHT, self.points, f"`{self.name}` has a value. Grading decides if it is right.")
        if unusable := slips.unusable(self.name, tried, self.cases, self.variable):
            return unusable
        with np.errstate(all="ignore"):  # nbgrader scores 0 for a warning.
            verdict = self._judge_outcomes(tried)
        pictured = self._pictured()
        if pictured is not None and _PNG.fullmatch(tried.outcomes[pictured].picture):
            return replace(verdict, picture=tried.outcomes[pictured].picture)
        return verdict

    def leaves_unexplained(self, verdict: Verdict) -> bool:
        return verdict.cause in _UNEXPLAINED and not self.variable and not self.plot

    def find_slip(self, namespace: dict[str, Any]) -> str:
        from helpers.checks.edits.search import find_slip

        return find_slip(self, namespace)

    def _pictured(self) -> int | None:
        shown = [index for index, case in enumerate(self.cases) if self.variable or not case.hidden]
        return shown[0] if self.plot and shown else None

    def _judge_outcomes(self, tried: Attempt) -> Verdict:
        pairs = list(zip(self.cases, tried.outcomes, strict=True))
        outcomes = [self.summarised(case, outcome) for case, outcome in pairs]
        differences = [
            case.differences(outcome, self.parts) for case, outcome in zip(self.cases, outcomes, strict=True)
        ]
        if self.variable:
            differences[0] += lost_columns(self.cases[0].expected, outcomes[0])
        wrong = [index for index, found in enumerate(differences) if found]
        if not wrong:
            return slips.not_simulated(self.name, self.cases, outcomes) or self._passed(tried)

        every = [difference for found in differences for difference in found]
        if not only_labels(every):
            wrong = [index for index in wrong if not only_labels(differences[index])]
        first = min(wrong, key=lambda index: self.cases[index].hidden)
        case, outcome = pairs[first]
        is_shown = not case.hidden
        finished = [(case, got) for case, got in zip(self.cases, outcomes, strict=True) if not got.failure]
        is_miscalculated = any(not pairs[index][1].failure and not only_labels(differences[index]) for index in wrong)
        diagnosis = known.in_every_case(self.hints, finished) if is_miscalculated else None
        if (outcome.failure or not is_shown) and (crash := slips.crashed(self.name, tried, self.cases)):
            if diagnosis is None:
                return crash
            message = f"{crash.message} In the other cases: {diagnosis.message}"
            return replace(crash, message=message, cause=diagnosis.cause, section=diagnosis.section)
        score, credit = self._credit(every)
        returned = ""
        if diagnosis and case.kind and not self.variable:
            credit = f" It shows only on a hidden case. {slips.kind_of_input(case)}{credit}"
        if diagnosis is None:
            diagnosis = diagnose(self, tried, finished, first, differences[first][0])
            returned = digest(self.cases, outcomes)
        return replace(diagnosis.verdict(score, credit), detail=slips.printed(case, outcome), returned=returned)

    def _credit(self, differences: list[Difference]) -> tuple[float, str]:
        if only_labels(differences):
            return round(self.points * _SHARE_WITHOUT_LABELS, 2), " The data and the scales are right."
        at_fault = {difference.part for difference in differences}
        earned = [part for part in self.parts if part not in at_fault]
        if self.summary or not earned or not at_fault <= set(self.parts):
            return 0.0, ""
        score = round(self.points * len(earned) / len(self.parts), 2)
        if len(earned) == 1:
            return score, f" Your {earned[0]} is right."
        return score, f" Your {', '.join(earned[:-1])} and {earned[-1]} are right."

    def _passed(self, tried: Attempt) -> Verdict:
        if self.variable:
            message = f"`{self.name}` is right."
        elif any(case.hidden for case in self.cases):
            message = f"`{self.name}` is right in every case."
        else:
            message = f"`{self.name}` passes the visible cases. Grading tries it on others too."
        if any(outcome.changed_argument for outcome in tried.outcomes):
            message += " It changes an array or table that it was given, though: work on a `.copy()`."
        return Verdict(Status.RIGHT, self.points, message)


def _rebuilt(outcome: Outcome) -> tuple[Any, tuple[int, ...]]:
    """A result as a summary takes it, a data frame, a dictionary or an array, and its size."""
    if outcome.frame is not None and "" not in outcome.frame.columns:
        import pandas as pd

        frame = pd.DataFrame(outcome.frame.columns)
        return frame, (len(frame),)
    if outcome.numbers is not None:
        return outcome.numbers.squeeze(), outcome.numbers.squeeze().shape
    return outcome.entries, ()
