"""Mending a saved notebook as far as can be done without its master. The grader joins split code by the same rule."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import TypeVar

from helpers.checks.notebook import SavedCell, SavedNotebook
from helpers.checks.recognising import code_of

AnyCell = TypeVar("AnyCell", bound=SavedCell)
_MOST_PIECES = 8


def mended(notebook: SavedNotebook) -> list[SavedCell]:
    """Its cells with their types restored, split code joined, and each deleted written answer put back blank."""
    cells = [replace(cell, kind=cell.given_kind or cell.kind) for cell in notebook.cells]
    whole = []
    for pieces in split_cells(cells, lambda cell: cell.grade_id, _may_be_code):
        main = next((piece for piece in pieces if piece.grade_id), pieces[0])
        whole.append(replace(main, source=joined(pieces)))
    if not any(cell.grade_id for cell in whole):
        return whole  # An editor has dropped the metadata, so a deleted cell cannot be told from the rest.
    for name, above in notebook.written_answers.items():
        names = [cell.grade_id for cell in whole]
        if name not in names:
            place = names.index(above) + 1 if above in names else len(whole)
            whole.insert(place, SavedCell("markdown", "", name, says_answer=True))
    return whole


def split_cells(
    cells: list[AnyCell], place_of: Callable[[AnyCell], object], may_be_code: Callable[[AnyCell], bool]
) -> Iterator[list[AnyCell]]:
    """The cells in groups. Several are one if a piece cannot run alone, and the whole can.

    `place_of` says which of the instructor's cells a cell is, if any. No group holds two of those.
    """
    position = 0
    while position < len(cells):
        pieces = _pieces_of_first(cells[position : position + _MOST_PIECES], place_of, may_be_code)
        position += len(pieces)
        yield pieces


def joined(pieces: Sequence[SavedCell]) -> str:
    return "\n".join(piece.source for piece in pieces)


def looks_like_code(cell: SavedCell) -> bool:
    return cell.kind == "code" or cell.source.startswith(("def ", "    "))


def _may_be_code(cell: SavedCell) -> bool:
    return cell.kind == "code" if cell.grade_id else looks_like_code(cell)


def _pieces_of_first(
    cells: list[AnyCell], place_of: Callable[[AnyCell], object], may_be_code: Callable[[AnyCell], bool]
) -> list[AnyCell]:
    best = cells[:1]
    if not may_be_code(cells[0]):
        return best
    for count, last in enumerate(cells[1:], 2):
        pieces = cells[:count]
        places = {place for place in map(place_of, pieces) if place}
        if len(places) > 1 or not may_be_code(last) or not _may_continue(last):
            break
        is_needed = not code_of(last.source).is_python or not code_of(joined(best)).is_python
        if is_needed and code_of(joined(pieces)).is_python:
            best = pieces
    return best


def _may_continue(cell: SavedCell) -> bool:
    return cell.source.lstrip("\n").startswith((" ", "\t")) or not code_of(cell.source).statements
