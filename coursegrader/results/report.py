"""The class report: how the scores fell, what to reteach, and who needs a look."""

import statistics
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from coursegrader.gradebook.standings import Standing, Status, read_standings
from coursegrader.model.course import Course
from coursegrader.model.origins import Origin, load_origins
from coursegrader.model.record import Record
from coursegrader.results.pages import TEMPLATES, Item, items_by_notebook, section_titles
from helpers.checks import Check
from helpers.checks.verdict import Verdict

_BINS = 10
_MISTAKES_SHOWN = 12
# A repair that this many students share, as after a new release, is reported once.
_WIDESPREAD = 20
_GENERAL_SLIPS = {
    "undefined": "The function is not defined: its cell has an error, or it was renamed.",
    "not_a_function": "The function's name was reused for a variable.",
    "exception": "The answer raises an exception.",
    "stub_left_in": "The stub's `raise` was left in.",
    "signature": "The function's arguments were changed.",
    "print_for_return": "The answer prints its result and returns nothing.",
    "no_return": "The answer returns nothing.",
    "shape": "The result has the wrong shape.",
    "global": "The answer reads a notebook variable in place of its argument.",
    "unused_argument": "The answer ignores one of its arguments.",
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
    notebooks = items_by_notebook(course, assignment)
    everyone = list(standings.students.values())
    scored = [standing for standing in everyone if standing.has_score]
    records = {
        standing.student: {name: Record.load(standing.autograded, name) or Record("") for name in notebooks}
        for standing in scored
    }
    items = [item for group in notebooks.values() for item in group]
    verdicts = {
        item.key: [records[standing.student][item.notebook].verdicts.get(item.graded.name) for standing in scored]
        for item in items
    }
    scores = [standing.score for standing in scored]
    width = (standings.most_points or 1) / _BINS
    counts = Counter(min(int(score / width), _BINS - 1) for score in scores)
    origins = load_origins(course, assignment)
    notes = [
        (standing, _concerns(standing, list(records.get(standing.student, {}).values()), origins.get(standing.student)))
        for standing in everyone
    ]
    repairs = Counter(note for own in records.values() for record in own.values() for note in record.repairs)
    widespread = {note: students for note, students in repairs.items() if students >= _WIDESPREAD}
    notes = [(standing, [note for note in concerns if note not in widespread]) for standing, concerns in notes]
    page = TEMPLATES.get_template("report.html").render(
        title=assignment,
        most_points=standings.most_points,
        statuses=Counter(standing.status for standing in everyone),
        scored=len(scored),
        mean=statistics.fmean(scores) if scores else 0,
        median=statistics.median(scores) if scores else 0,
        bins=[(k * width, (k + 1) * width, counts[k]) for k in range(_BINS)],
        successes=[_success(item, scored, verdicts[item.key]) for item in items],
        mistakes=sorted(
            (mistake for item in items for mistake in _mistakes(item, verdicts[item.key])), key=lambda m: -m.students
        )[:_MISTAKES_SHOWN],
        sections=section_titles(course.root),
        attention=sorted(((s, concerns) for s, concerns in notes if concerns), key=lambda pair: pair[0].has_score),
        widespread=widespread,
        awaiting=[standing for standing in everyone if standing.status == Status.AWAITING],
        missing=[standing for standing in everyone if standing.status == Status.MISSING],
    )
    path = course.root / "reports" / f"{assignment}.html"
    path.parent.mkdir(exist_ok=True)
    path.write_text(page, "utf-8", "replace")
    return path


def _success(item: Item, scored: list[Standing], verdicts: list[Verdict | None]) -> Success:
    success = Success(item)
    for standing, verdict in zip(scored, verdicts, strict=True):
        mark = standing.marks[item.key]
        if mark.is_pending:
            success.pending += 1
        elif mark.score >= (item.graded.points or 0):
            success.full += 1
        elif mark.score > 0:
            success.part += 1
        elif verdict.status == "blank" if verdict else mark.manual is None:
            success.blank += 1
        else:
            success.none += 1
    return success


def _mistakes(item: Item, verdicts: list[Verdict | None]) -> list[Mistake]:
    wrong = [verdict for verdict in verdicts if verdict and verdict.cause not in ("", "unrecognised")]
    examples = {verdict.cause: verdict for verdict in wrong}
    table = item.graded.table
    descriptions = _GENERAL_SLIPS | (
        {name: hint for name, (hint, _) in table.hints.items()} if isinstance(table, Check) else {}
    )
    return [
        Mistake(item, students, descriptions.get(cause, examples[cause].message), examples[cause].section)
        for cause, students in Counter(verdict.cause for verdict in wrong).items()
    ]


def _concerns(standing: Standing, records: list[Record], origin: Origin | None) -> list[str]:
    concerns = [note for record in records for note in record.stops + record.repairs]
    if standing.status == Status.FAILED:
        concerns.append(f"Not graded. {standing.cause}")
    if standing.status == Status.UNGRADED:
        concerns.append("Handed in, but not yet graded. Run `course grade`.")
    if standing.to_remark:
        concerns.append(f"Changed since it was marked, so mark or resolve it again: {', '.join(standing.to_remark)}.")
    if standing.seconds_late:
        concerns.append(f"{standing.seconds_late / 3600:.1f} hours late; the penalty is {standing.penalty:g} points.")
    elif origin and origin.late and standing.submitted_at is None:
        concerns.append("Canvas flags it as late but gives no time, so no penalty applies. See `course handed-in`.")
    return concerns
