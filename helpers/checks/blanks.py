"""Telling a blank answer from a written one, where there is no master to compare it with."""

from helpers.checks.notebook import SavedCell
from helpers.checks.recognising import code_of, is_placeholder
from helpers.checks.verdict import Status, Verdict

_WRITTEN_STUB = "YOUR ANSWER HERE"


def is_blank_code(source: str) -> bool:
    code = code_of(source)
    return code.is_python and all(map(is_placeholder, code.statements))


def left_blank(name: str) -> Verdict:
    """The verdict on an answer whose name has a value only from a cell that is meant for something else."""
    return Verdict(Status.BLANK, 0, f"`{name}` is not attempted: its value is from an earlier cell.")


def is_written(cell: SavedCell) -> bool:
    """Whether the cell may hold something of the student's."""
    if _is_read_only(cell):
        return False
    if cell.kind == "code" and cell.says_answer:
        return not is_blank_code(cell.source)
    return cell.source.strip() not in ("", _WRITTEN_STUB)


def is_unanswered(place: int, cells: list[SavedCell], checked: set[str]) -> bool:
    """Whether this is a blank answer that no check speaks for, and that no cell of the student's own stands in for."""
    cell = cells[place]
    is_answer = cell.says_answer or cell.source.strip() == _WRITTEN_STUB
    if not is_answer or is_written(cell):
        return False
    if cell.kind != "code":
        return not _has_prose_nearby(place, cells)
    if cell.says_points and _goes_on_below(place, cells):
        return False
    names = {cell.grade_id, *code_of(cell.source).bound}
    for below in cells[place + 1 :]:
        if below.says_answer:
            break
        names.add(code_of(below.source).checked_name)
    own = [other for other in cells if other.kind == "code" and not other.grade_id and not is_blank_code(other.source)]
    defined = {name for other in own for name in code_of(other.source).bound}
    return names.isdisjoint(checked | defined)


def _has_prose_nearby(place: int, cells: list[SavedCell]) -> bool:
    if not any(_is_read_only(cell) and cell.kind == "markdown" for cell in cells):
        return False  # The questions then look like the student's own text.
    if _goes_on_below(place, cells):
        return True
    for above in reversed(cells[:place]):
        is_heading = _is_read_only(above) and above.kind == "markdown" and above.source.startswith("#")
        if is_heading or above.says_answer:
            break
        if is_written(above) and (above.kind != "code" or code_of(above.source).is_prose):
            return True
    return False


def _goes_on_below(place: int, cells: list[SavedCell]) -> bool:
    for below in cells[place + 1 :]:
        if below.grade_id:
            break
        if is_written(below):
            return True
    return False


def _is_read_only(cell: SavedCell) -> bool:
    return bool(cell.grade_id) and not cell.says_answer
