"""A check's conclusion, and how a notebook shows it."""

import html
import importlib
import importlib.util
import os
import re
import sys
import textwrap
from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import StrEnum


class Status(StrEnum):
    RIGHT = "right"
    WRONG = "wrong"
    BLANK = "blank"


class Cause(StrEnum):
    """The causes that any exercise can have. An exercise's own mistakes, and a question's options, add theirs."""

    NONE = ""
    UNRECOGNISED = "unrecognised"
    UNDEFINED = "undefined"
    BROKEN_CELL = "broken_cell"
    NOT_A_FUNCTION = "not_a_function"
    STUB_LEFT_IN = "stub_left_in"
    SIGNATURE = "signature"
    EXCEPTION = "exception"
    PRINT_FOR_RETURN = "print_for_return"
    NO_RETURN = "no_return"
    FORM = "form"
    SHAPE = "shape"
    UNFINISHED = "unfinished"
    PERCENTAGE = "percentage"
    ORDER = "order"
    RELATED = "simply_related"
    GLOBAL = "global"
    ROUNDING = "rounding"
    CONSTANT = "constant"
    UNUSED_ARGUMENT = "unused_argument"
    CHANGED_ARGUMENT = "changed_argument"
    NOT_SIMULATED = "not_simulated"
    LIBRARY = "library_slip"
    INEXACT = "inexact_method"
    SMALL_SLIP = "small_slip"
    LABELS = "wrong_labels"
    SWAPPED = "swapped_labels"
    ROWS = "wrong_rows"
    TRANSPOSED = "axes_exchanged"
    MISSING_VALUES = "nan_in_result"
    NOTHING_DRAWN = "nothing_drawn"
    NOT_DRAWN = "part_not_drawn"
    PANELS = "wrong_panels"
    SCALE = "wrong_axis_scale"
    BINS = "bars_misplaced"
    HEIGHTS = "heights_rescaled"
    UNLABELLED = "plot_unlabelled"


_HEADINGS = {Status.RIGHT: ("✓", "#009E73"), Status.WRONG: ("✗", "#D55E00"), Status.BLANK: ("○", "#8A8A8A")}
_COURSE_WORDING = "helpers.sections"


@dataclass(frozen=True)
class Verdict:
    """`message` is fit for feedback. `detail` quotes what the student's code said, so only they see it, live."""

    status: Status
    score: float
    message: str
    cause: str = Cause.NONE
    """A `Cause`, or the name of one of the exercise's own mistakes."""
    section: str = ""
    detail: str = ""
    returned: str = ""
    """If no listed mistake explains a wrong result: a digest that is equal for answers that give the same."""
    picture: str = ""
    """The student's plot for the first visible case, as a PNG in base 64."""
    guess: str = ""
    """The part of `message` that only suggests where to look."""

    @property
    def advice(self) -> str:
        return f"{self.message} {_pointer(self.section)}" if self.section else self.message

    def with_slip(self, slip: str) -> "Verdict":
        """A slip that was found by trial takes the place of any guess."""
        if not slip:
            return self
        message = self.message.replace(self.guess, slip) if self.guess else f"{self.message} {slip}"
        return replace(self, message=message, cause=Cause.SMALL_SLIP, guess="")


@dataclass(frozen=True)
class Diagnosis:
    cause: str
    message: str
    section: str = ""
    guess: str = ""

    def verdict(self, score: float = 0, credit: str = "") -> Verdict:
        message = f"{self.message} {self.guess}".strip() + credit
        return Verdict(Status.WRONG, score, message, self.cause, self.section, guess=self.guess)


def _pointer(section: str) -> str:
    """A course words this with a function `pointer` in its own `helpers/sections.py`."""
    if importlib.util.find_spec(_COURSE_WORDING) is None:
        return f"See section {section}."
    return str(importlib.import_module(_COURSE_WORDING).pointer(section))


def marked_up(text: str) -> str:
    """Plain text as HTML, with `backquoted` spans set as code."""
    return re.sub(r"`([^`]+)`", r"<code>\1</code>", html.escape(text))


def notice(status: Status, text: str, detail: str = "") -> dict[str, str]:
    """A sentence with a coloured rule beside it, as a notebook output that suits light and dark themes."""
    sign, colour = _HEADINGS[status]
    quoted = f'<pre style="margin: 0.4em 0 0">{html.escape(detail)}</pre>' if detail else ""
    rule = f"border-left: 4px solid {colour}; padding: 0.3em 0.8em; max-width: 52em"
    return {
        "text/plain": f"{sign} {text}\n{detail}".strip(),
        "text/html": f'<div style="{rule}"><b>{sign}</b> {marked_up(text)}{quoted}</div>',
    }


class Shortfall:
    """A test cell's last value when it earns less than full marks. nbgrader reads the score from its repr."""

    def __init__(self, score: float, footnote: str = "") -> None:
        self.score, self.footnote = score, footnote

    def __repr__(self) -> str:
        return repr(float(self.score))

    def _repr_html_(self) -> str:
        return f"<small>{self.footnote}</small>"


def announce(verdict: Verdict, points: float, find_slip: Callable[[], str] | None = None) -> Shortfall | None:
    """The verdict is shown at once, and is rewritten if `find_slip` then finds something."""
    from IPython.display import display

    shown = display(
        notice(verdict.status, verdict.advice, verdict.detail), raw=True, display_id=bool(find_slip) or None
    )
    if shown and find_slip and (slip := find_slip()):
        verdict = verdict.with_slip(slip)
        shown.update(notice(verdict.status, verdict.advice, verdict.detail), raw=True)
    if verdict.score == points:
        return None
    if os.environ.get("NBGRADER_EXECUTION") == "validate":
        print(textwrap.fill(verdict.advice, 90), file=sys.stderr)  # Validate quotes stderr as it is, and nothing else.
    again = "After a change, run your answer’s cell and then this check again."
    return Shortfall(verdict.score, again if verdict.status == Status.WRONG else "")
