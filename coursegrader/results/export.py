"""`nbgrader export`: every student's score and status, as one CSV."""

from pathlib import Path

from coursegrader.gradebook.opening import open_gradebook
from coursegrader.gradebook.standings import read_standings
from coursegrader.lms.sheets import write_csv
from coursegrader.model.course import Course
from coursegrader.model.origins import load_origins
from coursegrader.model.standing import Standing, Standings
from coursegrader.results.class_list import class_list

_COLUMNS = """assignment duedate timestamp student_id last_name first_name email raw_score late_submission_penalty score
    max_score status cause"""


def export_scores(course: Course, target: Path, assignments: list[str], students: list[str]) -> None:
    """nbgrader's columns, then the status. Only work that was graded has a score: the rest is blank, never 0."""
    with open_gradebook(course) as gradebook:
        known = [assignment.name for assignment in gradebook.assignments]
    rows = [_COLUMNS.split()]
    for assignment in assignments or known:
        standings = read_standings(course, assignment)
        origins = load_origins(course, assignment)
        for work in class_list(course, standings):
            origin = origins.get(work.student)
            members = origin.members if origin else []
            authors = [standings.students[member] for member in members if member in standings.students]
            for author in authors or [work]:
                if not students or author.student in students:
                    rows.append(_row(standings, author, work))
    write_csv(target, rows)


def _row(standings: Standings, author: Standing, work: Standing) -> list[str]:
    when = [standings.assignment, standings.due, work.submitted_at]
    who = [author.student, author.last_name, author.first_name, author.email]
    scores = [work.raw_score, work.penalty, work.score] if work.has_score else [None, None, None]
    cells = [*when, *who, *scores, standings.most_points, work.status, work.cause]
    return ["" if cell is None else str(cell) for cell in cells]
