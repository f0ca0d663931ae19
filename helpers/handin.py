"""The last cell of an assignment: what is in the saved file, which is what gets handed in."""

import os
import re
import sys
import time
from pathlib import Path
from typing import Any

from helpers import editions
from helpers.checks.afresh import Tried, try_afresh
from helpers.checks.blanks import is_unanswered, is_written
from helpers.checks.mending import mended
from helpers.checks.notebook import SavedCell, SavedNotebook, Unreadable, from_document, read_notebook
from helpers.checks.open_file import find_rivals, find_saved
from helpers.checks.own_files import files_left_behind
from helpers.checks.recognising import code_of, dump
from helpers.checks.rerun import IS_RERUN
from helpers.checks.run_times import run_since
from helpers.checks.statements import binds, reads
from helpers.checks.verdict import Status, notice

Finding = tuple[Status, str]

_BY_HAND = "Restart the kernel, run all cells, and see that none fails."
_NUMBERED_HEADING = re.compile(r"\A#+ +([^\W\d]+ \d+)")
_LINKED_PICTURE = re.compile(r"""(?:!\[[^\]\n]*\]\(|<img [^>]*src=["'])(?!attachment:|data:)([^)"'\s]+)""")


def hand_in(assignment: str) -> None:
    """Run the saved notebook afresh, and say what is unanswered, failing or unsaved."""
    from IPython.display import display

    live = sys._getframe(1).f_globals
    if "NBGRADER_EXECUTION" in os.environ or IS_RERUN in live:
        return
    for status, text in findings(assignment, live):
        display(notice(status, text), raw=True)


def findings(assignment: str, live: dict[str, Any]) -> list[Finding]:
    """`live` is the open notebook's namespace."""
    if "google.colab" in sys.modules:
        return _review_in_colab(assignment)
    path = find_saved(assignment, live)
    if path is None:
        missing = f"Nothing was checked: this notebook’s saved file is not in `{Path.cwd()}`, where its code runs."
        return [(Status.WRONG, f"{missing} {_BY_HAND} Then save it, and upload it to your course site.")]
    return review(path, live, assignment)


def review(path: Path, live: dict[str, Any], assignment: str = "") -> list[Finding]:
    try:
        notebook = read_notebook(path.name, path.read_bytes())
    except (Unreadable, OSError) as problem:
        return [(Status.WRONG, f"Nothing was checked. {problem} Save the notebook and run this cell again.")]
    cells = mended(notebook)
    tried = try_afresh(cells, path.parent, assignment or path.stem)
    saved_at = path.stat().st_mtime
    found = _unsaved(cells, tried, run_since(saved_at, live.get("_ih", [])))
    found += _shortcomings(cells, tried) + _own_files(cells, tried, path.parent) + _rivals(path, notebook)

    age = max(time.time() - saved_at, 0)
    when = f"{age:.0f} seconds" if age < 120 else f"{age / 60:.0f} minutes"
    saving = f"`{path.name}` was saved {when} ago; anything typed since is not in it."
    submit = f"upload `{path.name}` to your course site."
    if os.environ.get("COURSE_EXCHANGE") == "1":
        submit = f"submit it from Nbgrader ▸ Assignment List, or {submit}"
    if found:
        mend = "Mend what you can, save (Ctrl+S or ⌘S) and run this cell again."
        return [*found, (Status.BLANK, f"{saving} {mend} Then {submit}")]
    return [(Status.RIGHT, f"{_all_well(tried)} {saving} Save once more, then {submit}")]


def _review_in_colab(assignment: str) -> list[Finding]:
    """Colab keeps the notebook away from the kernel's disk. A file of its name there is the handout's blank one."""
    download = "choose File ▸ Download ▸ Download .ipynb, and upload that file to your course site."
    try:
        from google.colab import _message

        document = _message.blocking_request("get_ipynb", request="", timeout_sec=30)["ipynb"]
        cells = mended(from_document("The notebook", document))
    except Exception:  # Colab does not promise to keep this request.
        return [(Status.WRONG, f"Nothing was checked: Colab did not give up the notebook. {_BY_HAND} Then {download}")]
    tried = try_afresh(cells, Path.cwd(), assignment)
    found = _shortcomings(cells, tried) + _own_files(cells, tried, Path.cwd())
    if found:
        return [*found, (Status.BLANK, f"Mend what you can and run this cell again. Then {download}")]
    return [(Status.RIGHT, f"{_all_well(tried)} Now {download}")]


def _all_well(tried: Tried) -> str:
    if tried.tables:
        return "Everything is answered and passes its visible check."
    return f"Everything is answered, but your code was not tried. {_BY_HAND}"


def _unsaved(cells: list[SavedCell], tried: Tried, run_since_saving: list[str]) -> list[Finding]:
    saved = {dumped for cell in cells for dumped in code_of(cell.source).dumps}
    is_saved: dict[str, bool] = {}
    for source in run_since_saving:
        for statement in code_of(source).statements:
            if "get_ipython" in reads(statement):
                continue  # IPython's history holds its own translation of `files = !ls`, which no file has.
            is_saved |= dict.fromkeys(binds(statement) & tried.needed, dump(statement) in saved)
    names = [_label(name, cells) for name in is_saved if not is_saved[name]]
    if not names:
        return []
    return [(Status.WRONG, f"Unsaved edits: the saved file lacks what you last ran for {', '.join(names)}.")]


def _shortcomings(cells: list[SavedCell], tried: Tried) -> list[Finding]:
    blank = [_label(name, cells) for name, verdict in tried.verdicts.items() if verdict.status == Status.BLANK]
    failing = [_label(name, cells) for name, verdict in tried.verdicts.items() if verdict.status == Status.WRONG]
    unchecked = sorted({code_of(cell.source).checked_name for cell in cells} - {"", *tried.tables})
    linked: list[str] = []
    for place, cell in enumerate(cells):
        if cell.kind == "markdown" and is_written(cell):
            linked += _LINKED_PICTURE.findall(cell.source)
        if is_unanswered(place, cells, set(tried.tables)):
            what = f"`{cell.grade_id}`" if cell.kind == "code" else "the written answer"
            blank.append(what + _heading_above(place, cells))
    found = []
    if blank:
        found.append((Status.BLANK, f"Unanswered in the saved file: {', '.join(blank)}."))
    if failing:
        found.append((Status.WRONG, f"Failing a visible check when run from the top: {', '.join(failing)}."))
    if unchecked:
        why = "the file that came with this notebook is not beside it. Grading does not need that file."
        found.append((Status.BLANK, f"{_quoted(unchecked)} could not be checked: {why}"))
    if linked:
        remedy = "Paste each picture into its cell, or hand its file in too."
        found.append((Status.BLANK, f"Linked to, but not in the notebook: {_quoted(linked)}. {remedy}"))
    return found


def _own_files(cells: list[SavedCell], tried: Tried, folder: Path) -> list[Finding]:
    """Only a handout says which files came with the course."""
    folder = folder.resolve()
    root = next((place for place in (folder, *folder.parents) if (place / editions.DESCRIPTION).is_file()), None)
    if root is None:
        return []
    given = {root / name for name in editions.describe(root)["files"]}
    names = files_left_behind(tried.statements, "\n".join(cell.source for cell in cells), folder, given)
    if not names:
        return []
    remedy = "Use the course’s files as the exercise does, and hand in any of your own with the notebook."
    return [(Status.WRONG, f"Your answers use {_quoted(names)}, which the grader will not find there. {remedy}")]


def _rivals(path: Path, notebook: SavedNotebook) -> list[Finding]:
    rivals = find_rivals(path, notebook)
    remedy = f"If `{path.name}` is the one to grade, hand in no other: move the rest out of its folder."
    found = []
    if rivals.different:
        found.append((Status.WRONG, f"Another version has different answers: {_quoted(rivals.different)}. {remedy}"))
    if rivals.damaged:
        found.append((Status.WRONG, f"Beside it, and damaged: {_quoted(rivals.damaged)}. {remedy}"))
    return found


def _quoted(names: list[str]) -> str:
    return ", ".join(f"`{name}`" for name in dict.fromkeys(names))


def _label(name: str, cells: list[SavedCell]) -> str:
    for place, cell in enumerate(cells):
        if code_of(cell.source).checked_name == name or cell.grade_id == name:
            return f"`{name}`{_heading_above(place, cells)}"
    return f"`{name}`"


def _heading_above(place: int, cells: list[SavedCell]) -> str:
    for cell in reversed(cells[:place]):
        if cell.kind == "markdown" and cell.source.startswith("#"):
            numbered = _NUMBERED_HEADING.match(cell.source)
            return f" ({numbered[1].lower()})" if numbered else ""
    return ""
