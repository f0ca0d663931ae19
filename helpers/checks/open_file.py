"""Finding the saved file of the notebook that a kernel serves, and other versions of it in its folder."""

import os
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from helpers.checks.blanks import is_written
from helpers.checks.notebook import Damaged, SavedCell, SavedNotebook, Unreadable, read_notebook
from helpers.checks.recognising import code_of


def find_saved(assignment: str, live: dict[str, Any]) -> Path | None:
    """`live` is the open notebook's namespace."""
    if in_vs_code := live.get("__vsc_ipynb_file__"):
        path = Path(in_vs_code)
        return path if path.is_file() else None
    # Jupyter gives a kernel its notebook's name as it starts, and says nothing of a later Rename or Save As.
    session = Path(live.get("__session__") or os.environ.get("JPY_SESSION_NAME") or f"{assignment}.ipynb")
    folders = [*map(Path, live.get("_dh", [])[:1]), Path.cwd()]
    if session.is_absolute():
        folders.insert(0, session.parent)
    was_run = {source.strip() for source in live.get("_ih", [])}
    for folder in folders:
        merits = {}
        for path in sorted(folder.glob("*.ipynb")):
            sources = {cell.source.strip() for cell in _cells(path)}
            if path.name == session.name or any(f'hand_in("{assignment}")' in source for source in sources):
                merits[path] = (len(sources & was_run), path.name == session.name, path.stat().st_mtime)
        if merits:
            return max(merits, key=merits.__getitem__)
    return None


@dataclass
class Rivals:
    """The other files in a folder that would put a notebook's score in doubt if they were handed in with it."""

    different: list[str]
    damaged: list[str]


def find_rivals(path: Path, notebook: SavedNotebook) -> Rivals:
    rivals = Rivals([], [])
    exercises = _exercises(notebook.cells)
    texts = {cell.source.strip() for cell in notebook.cells}
    for other in sorted(path.parent.glob("*.ipynb")):
        if other == path:
            continue
        try:
            cells = read_notebook(other.name, other.read_bytes()).cells
        except Damaged:
            rivals.damaged.append(other.name)
            continue
        except (Unreadable, OSError):
            continue
        is_a_version = 2 * len(exercises & _exercises(cells)) > len(exercises)
        if is_a_version and any(is_written(cell) and cell.source.strip() not in texts for cell in cells):
            rivals.different.append(other.name)
    return rivals


def _exercises(cells: list[SavedCell]) -> set[str]:
    checked = {code_of(cell.source).checked_name for cell in cells} - {""}
    return checked or {cell.grade_id for cell in cells if cell.says_answer}


def _cells(path: Path) -> list[SavedCell]:
    with suppress(Unreadable, OSError):
        return read_notebook(path.name, path.read_bytes()).cells
    return []
