"""Carrying an edited rubric, or a hint to a group, into every score that it bears on.

Each step can be repeated, and one that was cut short is finished by the next call. Callers hold the course's lock.
"""

import copy
from collections import defaultdict
from pathlib import Path

from coursegrader.gradebook.marks import MarkBook
from coursegrader.gradebook.opening import has_gradebook
from coursegrader.gradebook.schemes import edited_schemes
from coursegrader.model import stored
from coursegrader.model.course import Course
from coursegrader.model.marked import load_marked, save_marked
from coursegrader.model.record import SUFFIX, Record
from coursegrader.model.rubric import Rubric
from coursegrader.model.standing import CellKey
from coursegrader.model.taught import has_hints, load_hints, save_hints, teach
from coursegrader.model.ticks import TickFiles, explaining


def catch_up(course: Course, assignment: str) -> bool:
    """Returns whether there was anything to do."""
    if not has_gradebook(course):
        return False
    edited = edited_schemes(course, assignment, TickFiles(course, assignment).rubrics())
    for key, rubric in edited.items():
        adopt_rubric(course, assignment, key, rubric)
    taught = apply_hints(course, assignment) if has_hints(course, assignment) else 0
    return bool(edited or taught)


def adopt_rubric(course: Course, assignment: str, key: CellKey, new: Rubric) -> int:
    """Returns how many scores changed."""
    book = MarkBook(course, assignment)
    files = TickFiles(course, assignment)
    old = files.rubrics().get(key, new)
    unfinished = files.folder / "rescoring"
    was_cut_short = unfinished.exists()
    scores = []
    for entry in book.entries(key):
        candidates = files.ticks(entry.student, key)
        ticks = explaining(entry.manual, candidates, old)
        if ticks and (score := new.score(ticks.items, ticks.adjustment)) != entry.manual:
            scores.append((entry, score))
        elif candidates and not ticks and not was_cut_short:
            # Formgrader has overruled them, and by the new rubric they might add up to its mark by chance.
            files.save_ticks(entry.student, key, [])
    if scores:
        unfinished.touch()
        book.rescore(scores)
    files.save_rubric(key, new)
    unfinished.unlink(missing_ok=True)
    for entry, score in scores:
        if entry.is_flagged:
            _keep_earlier_answer(course.folder("autograded", assignment, entry.student), key, score)
    return len(scores)


def _keep_earlier_answer(autograded: Path, key: CellKey, score: float) -> None:
    """The answer that an outdated mark was given to is known by that mark's score."""
    notebook, cell = key
    kept = load_marked(autograded)
    if marked := kept.notebooks.get(notebook, {}).get(cell):
        marked.score = score
        save_marked(autograded, kept)


def class_records(course: Course, assignment: str) -> dict[tuple[str, str], Record]:
    """By student and notebook."""
    notebooks = [path.stem for path in course.source_notebooks(assignment)]
    records = {}
    for student in course.students("autograded", assignment):
        for notebook in notebooks:
            if record := Record.load(course.folder("autograded", assignment, student), notebook):
                records[student, notebook] = record
    return records


def apply_hints(course: Course, assignment: str) -> int:
    """Returns how many notebooks' verdicts changed."""
    hints = load_hints(course, assignment)
    records = class_records(course, assignment)
    before = {owner: record.verdicts.copy() for owner, record in records.items()}
    known = None
    while hints != known:  # After the cases are edited, a member's new digest brings in others.
        known = copy.deepcopy(hints)
        for (_, notebook), record in records.items():
            teach(hints, notebook, record)

    scores: dict[CellKey, dict[str, float]] = defaultdict(dict)
    changed = {owner: record for owner, record in records.items() if record.verdicts != before[owner]}
    for (student, notebook), record in changed.items():
        for cell, verdict in record.verdicts.items():
            if verdict.score != before[student, notebook][cell].score:
                scores[notebook, cell][student] = verdict.score
    save_hints(course, assignment, hints)
    if scores:
        MarkBook(course, assignment).set_auto_scores(scores)
    for (student, notebook), record in changed.items():
        stored.rewrite(course.folder("autograded", assignment, student) / f"{notebook}{SUFFIX}", record.dump())
    return len(changed)
