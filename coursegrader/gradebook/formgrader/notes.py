"""The words that Formgrader shows beside a score."""

from typing import Any

from coursegrader.model.adjustments import Drop
from coursegrader.model.digest import digest_of
from coursegrader.model.marked import load_marked
from coursegrader.model.record import Record
from coursegrader.model.standing import Standing, Standings, Status

_LABELS = {
    Status.GRADED: ("graded", "success"),
    Status.AWAITING: ("needs manual grading", "info"),
    Status.HELD: ("held back", "danger"),
    Status.UNGRADED: ("needs autograding", "warning"),
    Status.FAILED: ("failed", "danger"),
    Status.MISSING: ("not handed in", "default"),
}
_DROPS = {
    Drop.REMOVED: "This question was dropped. It does not count, and needs no mark.",
    Drop.CREDITED: "This question was dropped. Everyone has its points, whatever is entered here.",
}


def about_score(standing: Standing, notebook: str | None) -> dict[str, Any]:
    label, style = _LABELS[standing.status]
    notes = []
    if not standing.has_score:
        notes.append(label)
    elif not standing.is_final:
        notes.append("so far")
    if standing.has_score and standing.to_remark:
        notes.append(f"changed since marked: {', '.join(standing.to_remark)}")
    penalty = standing.penalty_of(notebook)
    if standing.has_score and penalty:
        notes.append(f"after a penalty of {penalty:g} for {standing.lateness}")
    cause = "" if standing.has_score else standing.cause
    return {"label": label, "style": style, "has_score": standing.has_score, "note": "; ".join(notes), "cause": cause}


def version_of(record: Record | None) -> str:
    """It changes when a page that shows these answers can no longer be marked."""
    return digest_of((record.answers, record.questions)) if record else "none"


def about_cells(standings: Standings, standing: Standing, notebook: str) -> dict[str, dict[str, Any]]:
    notes: dict[str, dict[str, Any]] = {}
    marked = load_marked(standing.autograded).notebooks.get(notebook, {})
    for (owner, cell), mark in standing.marks.items():
        if owner != notebook or not mark.is_outdated:
            continue
        note = "This mark or comment does not count until you mark again or press Resolve."
        earlier = ""
        if cell in marked:
            answer = marked[cell].answer
            note += f" It was given, out of {answer.points:g}, to this answer:"
            earlier = "\n\n".join(answer.cells.values()).strip() or "(no text)"
        notes[cell] = {"note": note, "earlier": earlier, "can_resolve": True}
    for (owner, cell), drop in standings.dropped.items():
        if owner == notebook:
            notes[cell] = {"note": _DROPS[drop]}
    return notes
