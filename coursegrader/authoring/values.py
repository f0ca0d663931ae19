"""What an answer gives in a case, in the form that a table holds."""

from dataclasses import replace
from typing import Any

import numpy as np

from coursegrader.authoring.exercises import Exercise
from coursegrader.model.errors import CourseError
from helpers.checks import Check, Seeded
from helpers.checks.attempt import Call, Outcome, attempt
from helpers.checks.cases import Case
from helpers.checks.cells import LONGEST_WRITTEN, Long, written
from helpers.checks.plots import PanelTarget, Plot
from helpers.checks.rows import Rows, as_series
from helpers.checks.targets import Entries, Target, Values, entries_of

_SEEDS_AVERAGED = 4
_LONGEST_ARRAY = 60


def value_of(exercise: Exercise, check: Check, case: Case, label: str, answer: Any, like: Any = None) -> Any:
    """`like` is the right value, if this is a mistake's.

    A simulation's value is its average over several seeds. A mistake that hangs on one draw has no typical value, so
    its class lists it under `at_own_seed`.
    """
    seeded = [name for name, value in case.arguments.items() if isinstance(value, Seeded)]
    runs = [case]
    is_simulation = seeded and (check.summary or "exact" in exercise.answers)
    if is_simulation and label not in exercise.answers.get("at_own_seed", ()):
        runs = [Case(case.arguments | dict.fromkeys(seeded, Seeded(seed))) for seed in range(_SEEDS_AVERAGED)]
    calls: list[Call] = [{"arguments": run.packed, "plot": check.plot} for run in runs]
    with exercise.running():
        outcomes = attempt({check.name: answer}, check.name, calls).outcomes
    values: list[Any] = []
    for outcome in outcomes:
        with np.errstate(all="ignore"):
            value = _read(check, check.summarised(case, outcome), like)
        if value is None:
            problem = "draws nothing that a check can read" if check.plot else "gives nothing that a check can compare"
            if outcome.failure:
                problem = f"raises {outcome.failure.kind}: {outcome.failure.message}"
            raise CourseError(f"In {check.name}, {label} {problem} for {case.call(check.name)}.")
        values.append(value)
    return np.mean(values, axis=0) if len(values) > 1 else values[0]


def _read(check: Check, outcome: Outcome, like: Any) -> np.ndarray | Target | None:
    if outcome.failure:
        return None
    if check.plot:
        return Plot([PanelTarget.of(panel) for panel in outcome.panels]) if outcome.panels else None
    if check.summary or (isinstance(like, np.ndarray) and outcome.numbers is not None):
        return outcome.numbers
    frame = outcome.frame
    if frame and "" not in frame.columns:
        if isinstance(like, Rows) and len(like.by) == len(frame.index) and not frame.is_numbered:
            frame = replace(frame, index=dict(zip(like.by, frame.index.values(), strict=True)))
        return Rows.of(frame, check.ordered)
    if outcome.entries is not None or (frame and not frame.is_numbered):
        return _labelled(outcome, check.ordered)
    if outcome.texts is not None:
        return Values(written(outcome.texts))
    if outcome.numbers is None or outcome.gaps:
        return None
    is_long = outcome.numbers.ndim == 1 and outcome.numbers.size > _LONGEST_ARRAY
    return Values(Long.of(outcome.numbers)) if is_long else outcome.numbers


def _labelled(outcome: Outcome, ordered: bool) -> Target:
    entries = entries_of(outcome) or {}
    if len(entries) > 2 * LONGEST_WRITTEN and (series := as_series(outcome)):
        return Rows.of(series, ordered)
    return Entries({name: written(cells) for name, cells in entries.items()}, ordered)
