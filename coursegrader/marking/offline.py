"""Offline copies of the page for assistants, and merging the marks that come back."""

import re
import uuid
from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace
from pathlib import Path
from statistics import fmean

from coursegrader.gradebook.schemes import written_questions
from coursegrader.marking.building import Share, Start, build_page
from coursegrader.marking.desk import Desk, question_at
from coursegrader.marking.question import Change, Outcome, Row, Saving, State
from coursegrader.model import stored
from coursegrader.model.errors import CourseError
from coursegrader.model.history import Act
from coursegrader.model.standing import CellKey

FORMAT = 1
_MOST_COMMENTS = 100
_NOT_IN_FILE_NAMES = re.compile(r'[\s<>:"/\\|?*]+')


@dataclass
class Posted:
    key: CellKey
    change: Change


@dataclass
class Returned:
    """The file that an offline copy saves."""

    gradebook: str
    assignment: str
    marks: list[Posted]


@dataclass
class Merged:
    act: Act = field(default_factory=lambda: Act("course merge", is_command=True))
    saved: int = 0
    already_saved: int = 0
    refused: list[str] = field(default_factory=list)


def split(desk: Desk, markers: list[str], folder: Path) -> dict[Path, int]:
    """Deal out the answers that await a mark. Returns each copy, and how many it holds."""
    paths = [folder / f"{desk.assignment}-{_NOT_IN_FILE_NAMES.sub('-', marker)}.html" for marker in markers]
    if len({path.name.casefold() for path in paths}) < len(markers) or not all(0 < len(m) <= 100 for m in markers):
        raise CourseError("Give each marker a name of their own, of at most 100 letters.")
    headings = desk.headings()
    shares = [Share() for _ in markers]
    for heading in headings:
        sheet = desk.sheet(heading.key)
        waiting = [row for row in sheet.rows if row.mark.state in (State.UNMARKED, State.OUTDATED)]
        previews = {comment: desk.preview(comment) for comment in _reused_comments(sheet.rows)}
        for number, share in enumerate(sorted(shares, key=lambda share: len(share.answers))):
            rows = [replace(row, name="") for row in waiting[number :: len(shares)]]
            share.sheets.append(replace(sheet, rows=rows, stamps={}, ungraded=0))
            share.answers |= desk.answers(heading.key, [row.id for row in rows])
            share.previews |= previews
    if not any(share.answers for share in shares):
        raise CourseError(f"No answer in {desk.assignment} awaits a mark.")
    if not all(share.answers for share in shares):
        count = sum(len(share.answers) for share in shares)
        raise CourseError(f"There are more markers than answers that await a mark ({count}). Name fewer.")
    folder.mkdir(parents=True, exist_ok=True)
    for path, marker, share in zip(paths, markers, shares, strict=True):
        start = Start(desk.assignment, f"{desk.book.id}/{uuid.uuid4().hex}", headings, marker, share)
        stored.write_whole(path, build_page(start).encode())
    return {path: len(share.answers) for path, share in zip(paths, shares, strict=True)}


def _reused_comments(rows: list[Row]) -> list[str]:
    """One that was written for a single student may name them."""
    uses = Counter(paragraph.strip() for row in rows for paragraph in re.split(r"\n\s*\n", row.mark.comment))
    return [comment for comment, count in uses.most_common(_MOST_COMMENTS) if comment and count > 1]


def read_returned(desk: Desk, path: Path) -> Returned:
    try:
        returned = stored.load(path, Returned, FORMAT)
    except stored.Damaged as error:
        raise CourseError(f"{path} is not a file of marks. The copy's “Download marks” button saves one.") from error
    if returned is None:
        raise CourseError(f"There is no file {path}.")
    if returned.assignment != desk.assignment:
        raise CourseError(f"{path} holds marks for {returned.assignment}, not {desk.assignment}.")
    if returned.gradebook != desk.book.id:
        raise CourseError(f"{path} holds marks for another class's gradebook.")
    return returned


def merge(desk: Desk, files: list[Returned]) -> Merged:
    merged = Merged()
    with desk.course.locked():
        keys = written_questions(desk.course, desk.assignment).keys() & desk.items.keys()  # A dropped one too.
        for key in keys:
            desk.pulse(key)  # Takes up any edit to the marking scheme.
        for posted in (posted for returned in files for posted in returned.marks):
            saving = Saving(Outcome.GONE, None)
            if posted.key in keys:
                saving = question_at(desk, posted.key).save(posted.change, merged.act)
            if saving.outcome == Outcome.SAVED:
                merged.saved += 1
            elif saving.outcome == Outcome.ALREADY_SAVED:
                merged.already_saved += 1
            else:
                merged.refused.append(_refusal(desk, posted, saving))
    return merged


def _refusal(desk: Desk, posted: Posted, saving: Saving) -> str:
    change, row = posted.change, saving.row
    if row is None:
        return f"{posted.key[1]}: {change.marker} marked an answer that is no longer there to mark."
    score = question_at(desk, posted.key).rubric().score(change.mark.items, change.mark.adjustment)
    given = f"{row.name}, {posted.key[1]}: {change.marker} gave {score:g}, but"
    if saving.outcome == Outcome.ANSWER_CHANGED:
        return f"{given} the answer or its points have changed since."
    if saving.outcome == Outcome.RUBRIC_CHANGED:
        return f"{given} ticked an item that has gone from the rubric."
    if row.score is None:
        return f"{given} its comment or mark has been changed here since."
    return f"{given} it has {row.score:g} from {row.marker}."


def markers_means(desk: Desk) -> list[str]:
    lines = []
    for heading in desk.headings():
        scores = defaultdict(list)
        for row in question_at(desk, heading.key).rows():
            if row.mark.state == State.MARKED and row.score is not None:
                scores[row.marker].append(row.score)
        for marker, given in sorted(scores.items()):
            lines.append(f"{heading.key[1]}: {marker} has a mean of {fmean(given):.2f} over {len(given)}")
    return lines
