"""The class report: how the scores fell, what to reteach, and who needs a look."""

import statistics
from collections import Counter, defaultdict
from dataclasses import dataclass
from pathlib import Path

from coursegrader.gradebook.items import Item, outlines
from coursegrader.gradebook.standings import read_standings
from coursegrader.model.course import Course
from coursegrader.model.display import for_page
from coursegrader.model.lessons import section_titles
from coursegrader.model.standing import Standing, Status
from coursegrader.model.stored import write_whole
from coursegrader.model.ticks import Reasons
from coursegrader.results.class_list import class_list
from coursegrader.results.comparisons import compare
from coursegrader.results.pages import TEMPLATES
from helpers.checks import Check
from helpers.checks.verdict import Cause, Verdict
from helpers.checks.verdict import Status as Outcome

_BINS = 10
_MISTAKES_SHOWN = 12
# A concern that this many students share, as after a new release, is reported once.
_WIDESPREAD = 20
# Their messages quote one student's code.
_GENERAL_SLIPS: dict[str, str] = {
    Cause.BROKEN_CELL: "The answer's cell has a syntax error.",
    Cause.UNDEFINED: "The function is not defined: its cell has an error, or it was renamed.",
    Cause.NOT_A_FUNCTION: "The function's name was reused for a variable.",
    Cause.EXCEPTION: "The answer raises an exception.",
    Cause.STUB_LEFT_IN: "The stub's `raise` was left in.",
    Cause.SIGNATURE: "The function's arguments were changed.",
    Cause.PRINT_FOR_RETURN: "The answer prints its result and returns nothing.",
    Cause.NO_RETURN: "The answer returns nothing.",
    Cause.SHAPE: "The result has the wrong shape.",
    Cause.SMALL_SLIP: "A small slip in the code, which each student's feedback points to.",
    Cause.GLOBAL: "The answer reads a notebook variable in place of its argument.",
    Cause.UNUSED_ARGUMENT: "The answer ignores one of its arguments.",
}


@dataclass
class Success:
    item: Item
    full: int = 0
    part: int = 0
    none: int = 0
    blank: int = 0
    pending: int = 0


@dataclass
class Mistake:
    item: Item
    students: int
    description: str
    section: str


def write_report(course: Course, assignment: str) -> Path:
    standings = read_standings(course, assignment)
    everyone = class_list(course, standings)
    scored = [standing for standing in everyone if standing.has_score]
    notebooks = outlines(course, assignment) if scored else []
    asked = [item for outline in notebooks for item in outline.items]
    items = [item for item in asked if item.key in standings.points and item.key not in standings.dropped]
    mistakes = [mistake for item in items for mistake in _mistakes(item, scored)]
    mistakes.sort(key=lambda mistake: -mistake.students)
    scores = [standing.score for standing in scored]
    attention, widespread = _attention(everyone)
    alike, alike_count = compare(course, assignment, notebooks, scored)
    reasons = Reasons(course, assignment)
    page = TEMPLATES.get_template("report.html").render(
        title=assignment,
        most_points=standings.most_points,
        statuses=Counter(standing.status for standing in everyone),
        scored=len(scored),
        mean=statistics.fmean(scores or [0]),
        median=statistics.median(scores or [0]),
        bins=_bins(scores, standings.most_points),
        dropped=[(item, standings.dropped[item.key]) for item in asked if item.key in standings.dropped],
        successes=[_success(item, scored) for item in items],
        mistakes=mistakes[:_MISTAKES_SHOWN],
        rubrics=[(item, missed) for item in items if (missed := reasons.missed(scored, item.key))],
        show=for_page,
        section_titles=section_titles(course),
        attention=attention,
        widespread=widespread,
        awaiting=[standing for standing in everyone if standing.status == Status.AWAITING],
        missing=[standing for standing in everyone if standing.status == Status.MISSING],
        alike=alike,
        alike_count=alike_count,
    )
    path = course.root / "reports" / f"{assignment}.html"
    path.parent.mkdir(exist_ok=True)
    write_whole(path, page.encode(errors="replace"))
    return path


def _bins(scores: list[float], most_points: float) -> list[tuple[float, float, int]]:
    width = (most_points or 1) / _BINS
    counts = Counter(min(int(score / width), _BINS - 1) for score in scores)
    return [(index * width, (index + 1) * width, counts[index]) for index in range(_BINS)]


def _verdict(item: Item, standing: Standing) -> Verdict | None:
    return standing.records[item.notebook].verdicts.get(item.graded.name)


def _success(item: Item, scored: list[Standing]) -> Success:
    success = Success(item)
    for standing in scored:
        mark, verdict = standing.marks[item.key], _verdict(item, standing)
        is_blank = verdict.status == Outcome.BLANK if verdict else mark.manual is None
        if mark.is_pending:
            success.pending += 1
        elif mark.score >= mark.points:
            success.full += 1
        elif mark.score > 0:
            success.part += 1
        elif is_blank:
            success.blank += 1
        else:
            success.none += 1
    return success


def _mistakes(item: Item, scored: list[Standing]) -> list[Mistake]:
    by_cause = defaultdict(list)
    for standing in scored:
        verdict = _verdict(item, standing)
        if verdict and verdict.cause not in (Cause.NONE, Cause.UNRECOGNISED):
            by_cause[verdict.cause].append(verdict)
    descriptions = dict(_GENERAL_SLIPS)
    if isinstance(item.graded.table, Check):
        descriptions |= {name: hint for name, (hint, _) in item.graded.table.hints.items()}
    mistakes = []
    for cause, verdicts in by_cause.items():
        description = descriptions.get(cause, verdicts[0].message)
        mistakes.append(Mistake(item, len(verdicts), description, verdicts[0].section))
    return mistakes


def _attention(everyone: list[Standing]) -> tuple[list[tuple[Standing, list[str]]], dict[str, int]]:
    """Each student's concerns, those with no score first, and apart from them the concerns that many share."""
    concerns = {standing.student: _concerns(standing) for standing in everyone}
    counts = Counter(concern for own in concerns.values() for concern in own)
    widespread = {concern: count for concern, count in counts.items() if count >= _WIDESPREAD}
    attention = []
    for standing in sorted(everyone, key=lambda standing: standing.has_score):
        if own := [concern for concern in concerns[standing.student] if concern not in widespread]:
            attention.append((standing, own))
    return attention, widespread


def _concerns(standing: Standing) -> list[str]:
    concerns = []
    if standing.status == Status.FAILED:
        concerns.append(f"Not graded. {standing.cause}")
    elif standing.status in (Status.UNGRADED, Status.HELD) or standing.to_remark:
        concerns.append(standing.cause)
    if standing.has_score:
        for record in standing.records.values():
            concerns += record.stops + record.repairs
    if standing.seconds_late and standing.has_score:
        concerns.append(f"{standing.seconds_late / 3600:.1f} hours late; the penalty is {standing.penalty:g} points.")
    elif standing.lacks_time and standing.due and standing.has_score:
        concerns.append("It may be late, but its time is not known.")
    return list(dict.fromkeys(concerns))
