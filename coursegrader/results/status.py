"""The term at a glance, and what to do next."""

from collections import Counter, defaultdict
from datetime import UTC, datetime

from coursegrader.gradebook.standings import read_standings
from coursegrader.model.course import Course
from coursegrader.model.origins import load_origins
from coursegrader.model.standing import Standings, Status
from coursegrader.model.times import course_zone
from coursegrader.results.class_list import class_list

_COLUMNS = {
    Status.UNGRADED: "To grade",
    Status.FAILED: "Failed",
    Status.HELD: "Held",
    Status.AWAITING: "To mark",
    Status.GRADED: "Final",
}


def term_lines(course: Course, assignments: list[str]) -> list[str]:
    rows = [["Set", "Due", "Handed in", *_COLUMNS.values(), "Next"]]
    zone = course_zone(course)
    for name in assignments:
        standings = read_standings(course, name)
        counts = Counter(standing.status for standing in class_list(course, standings))
        due = f"{standings.due.replace(tzinfo=UTC).astimezone(zone):%a %Y-%m-%d %H:%M}" if standings.due else "-"
        handed_in = f"{counts.total() - counts[Status.MISSING]} of {counts.total()}" if counts else "-"
        numbers = [str(counts[status] or "-") for status in _COLUMNS]
        rows.append([name, due, handed_in, *numbers, _next_step(course, standings, counts)])
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = []
    for name, due, *numbers, step in rows:
        middle = [number.rjust(width) for number, width in zip(numbers, widths[2:-1], strict=True)]
        lines.append("  ".join([name.ljust(widths[0]), due.ljust(widths[1]), *middle, step]).rstrip())
    return lines


def _next_step(course: Course, standings: Standings, counts: Counter[Status]) -> str:
    name = standings.assignment
    if counts[Status.UNGRADED]:
        return f"course grade {name}"
    if counts[Status.FAILED] or counts[Status.HELD]:
        return f"course status {name}"
    if counts[Status.AWAITING]:
        return f"course mark {name}"
    if counts[Status.GRADED] and load_origins(course, name):
        return f"course export {name} --into SHEET -o FILLED"
    if counts[Status.GRADED]:
        return "nbgrader export"
    if name in course.settings.drafts:
        return "(a draft)"
    if standings.due is None:
        return f"course deadline {name} TIME"
    if standings.due < datetime.now(UTC).replace(tzinfo=None):
        return f"course import {name} ZIP"
    return ""


def student_lines(course: Course, assignment: str) -> list[str]:
    """Everyone without a final score, by cause."""
    standings = read_standings(course, assignment)
    lines = [f"Dropped: {cell} ({drop})." for (_, cell), drop in standings.dropped.items()]
    groups = defaultdict(list)
    for standing in class_list(course, standings):
        if not standing.is_final:
            groups[standing.status, standing.cause].append(standing.label)
    for status, heading in (_COLUMNS | {Status.MISSING: "Not handed in"}).items():
        for (own_status, cause), labels in groups.items():
            if own_status == status:
                lines += ["", f"{heading}. {cause}".rstrip(), *(f"  {label}" for label in labels)]
        if status == Status.FAILED and any(own_status == status for own_status, _ in groups):
            folder = course.folder("submitted", assignment, "ID")
            lines += ["", f"To mend a failure, put the right file in {folder} and run `course grade {assignment}`."]
    return lines
