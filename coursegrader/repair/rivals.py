"""Settling which of several versions of a notebook counts. It is never settled silently against the student."""

from collections.abc import Callable
from dataclasses import replace

from coursegrader.model.master import Master
from coursegrader.repair.choosing import Versions
from coursegrader.repair.rebuild import Rebuilt

MOST_VERSIONS_RUN = 5
Scores = dict[str, float]

_REMEDY = "Leave only the right one in the submission and grade again, or take this score with `course accept`."


def settle(versions: Versions, master: Master, scores_of: Callable[[Rebuilt], Scores]) -> Rebuilt:
    """The version that scores best, with a hold unless it is the likeliest and no other has more to offer."""
    copies = versions.copies[:MOST_VERSIONS_RUN]
    scores = {copy: scores_of(copy) if len(copies) > 1 else {} for copy in copies}
    best = max(copies, key=lambda copy: sum(scores[copy].values()))
    expected = f"{master.name}.ipynb"
    notes = []
    if best.filename != expected:
        notes.append(f"Graded {best.filename}, recognised by its content, as {expected}.")
    doubts = [f"{problem} It may hold later work." for problem in versions.damaged[:MOST_VERSIONS_RUN]]
    for other in copies:
        if other is best:
            continue
        if doubt := _doubt(best, other, scores, expected):
            doubts.append(doubt)
        else:
            notes.append(f"Passed over {other.filename}, another version, which earns no more on any exercise.")
    if len(versions.copies) > len(copies):
        doubts.append(f"Only {len(copies)} of {len(versions.copies)} versions of the notebook were tried.")
    holds = []
    if doubts:
        holds.append(" ".join([f"{best.filename} was graded.", *doubts, _REMEDY]))
    return replace(best, repairs=notes + best.repairs, holds=holds)


def _doubt(best: Rebuilt, other: Rebuilt, scores: dict[Rebuilt, Scores], expected: str) -> str:
    better = [name for name, score in scores[other].items() if score > scores[best].get(name, 0)]
    if better:
        return f"{other.filename} has different answers, and earns more on {', '.join(better)}."
    ours = _for_the_marker(best)
    for name, pieces in _for_the_marker(other).items():
        # An earlier draft that the graded answer goes on from has nothing to add.
        if not all(any(piece in kept for kept in ours.get(name, [])) for piece in pieces):
            return f"{other.filename} has a different answer to {name}, which is marked by hand."
    # Otherwise, handing in one version for each guess would pay.
    is_likelier = best.filename == expected or len(best.answers) > len(other.answers)
    answered = {test.name for test in best.found if other.answers.keys() >= set(test.answers)}
    gains = [name for name in answered if scores[best].get(name, 0) > scores[other].get(name, 0)]
    if gains and not is_likelier:
        return f"{other.filename} has different answers and earns less, and it may be the one that was meant."
    return ""


def _for_the_marker(copy: Rebuilt) -> dict[str, list[str]]:
    """The texts and pasted pictures of each answer that is marked by hand."""
    answers: dict[str, list[str]] = {}
    for slot, cells in copy.answers.items():
        if slot.is_marked_by_hand:
            answers[slot.name] = [cell.source.strip() for cell in cells]
            answers[slot.name] += [repr(picture) for cell in cells for picture in cell.attachments.values()]
    return answers
