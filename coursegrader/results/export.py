"""Scores on their way out: nbgrader's CSV, a filled copy of an LMS's own sheet, and feedback as a zip."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from coursegrader.gradebook.opening import open_gradebook
from coursegrader.gradebook.roster import name_key
from coursegrader.gradebook.standings import Standing, Standings, Status, read_standings
from coursegrader.lms.sheets import Sheet, moodle_grade_column, number, participants, read_sheet, write_csv
from coursegrader.model.course import Course
from coursegrader.model.errors import CourseError
from coursegrader.model.origins import Origin, load_origins

_UNKNOWN = "unmatched: in the sheet, but never seen in this course"
_COLUMNS = """assignment duedate timestamp student_id last_name first_name email raw_score late_submission_penalty score
    max_score status cause"""


def export_scores(course: Course, target: Path, assignments: list[str], students: list[str]) -> None:
    """nbgrader's columns, then the status. Only work that was graded has a score: the rest is blank, never 0."""
    with open_gradebook(course) as gradebook:
        known = [assignment.name for assignment in gradebook.assignments]
    rows = [_COLUMNS.split()]
    for standings in (read_standings(course, name) for name in assignments or known):
        for s in standings.students.values():
            if not students or s.student in students:
                scores = [s.raw_score, s.penalty, s.score] if s.has_score else ["", "", ""]
                who = [
                    standings.assignment,
                    standings.due,
                    s.submitted_at,
                    s.student,
                    s.last_name,
                    s.first_name,
                    s.email,
                ]
                row = [*who, *scores, standings.most_points, s.status, s.cause]
                rows.append(["" if cell is None else str(cell) for cell in row])
    write_csv(target, rows)


@dataclass
class Filled:
    has_maximum: bool
    count: int = 0
    scaled_to: float | None = None
    left: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    """Everyone whose score is not in the copy, by reason."""

    @property
    def is_complete(self) -> bool:
        """Whether all work that was handed in has its score in the copy."""
        return self.left.keys() <= {Status.MISSING, "excused", _UNKNOWN}


@dataclass
class _Line:
    row: list[str]
    name: str
    standing: Standing | None


def fill_sheet(course: Course, assignment: str, source: Path, target: Path, title: str | None) -> Filled:
    if target.exists() and target.samefile(source):
        raise CourseError("The filled copy needs a name of its own, so that your export stays as it is.")
    course.require(assignment)
    sheet, standings = read_sheet(source), read_standings(course, assignment)
    origins = load_origins(course, assignment)
    if sheet.lms == "canvas":
        column = _canvas_column(sheet, assignment, title)
        is_points_row = (any(name_key(cell) == "points possible" for cell in row) for row in sheet.body)
        most = next((row[column] for row, found in zip(sheet.body, is_points_row, strict=True) if found), "")
        lines = list(_canvas_lines(sheet, standings))
    else:
        column, most = moodle_grade_column(sheet), "".join(row.most_points for row in participants(sheet)[:1])
        lines = list(_moodle_lines(sheet, standings, origins))

    filled = Filled(has_maximum=bool(number(most)))
    if number(most) and number(most) != standings.most_points:
        filled.scaled_to = number(most)
    decimal_comma = "," in most or ("." not in most and sheet.delimiter == ";")
    rows_of = Counter(line.standing.student for line in lines if line.standing)
    for line in lines:
        if line.row[column].strip().upper() == "EX":
            filled.left["excused"].append(line.name)
        elif line.standing is None:
            filled.left[_UNKNOWN].append(line.name)
        elif rows_of[line.standing.student] > 1:
            filled.left["matched by more than one row"].append(line.name)
        elif line.standing.status != Status.GRADED:
            filled.left[line.standing.status].append(line.name)
        else:
            score = line.standing.score * (filled.scaled_to / standings.most_points if filled.scaled_to else 1)
            line.row[column] = f"{score:.2f}".replace(".", "," if decimal_comma else ".")
            filled.count += 1
    for standing in standings.students.values():
        if standing.student not in rows_of and standing.status != Status.MISSING:
            filled.left["unmatched: handed in, but with no row in the sheet"].append(standing.label)
    sheet.save(target)
    return filled


def _canvas_column(sheet: Sheet, assignment: str, title: str | None) -> int:
    """Canvas makes a new assignment of an unknown heading, so only a column that is already there will do."""
    found = (re.fullmatch(r"(.*?) ?\(\d+\)", heading) for heading in sheet.header)
    titles = {column: match[1] for column, match in enumerate(found) if match}
    if title:
        wanted = " ".join(title.replace("_", " ").lower().split())
        matches = [column for column, heading in enumerate(sheet.header) if wanted in (heading, titles.get(column))]
    else:
        digits = re.fullmatch(r"ps(\d+)", assignment)
        pattern = rf"(ps|pset|problem ?set)[ -]?0?{digits[1]}" if digits else re.escape(assignment.lower())
        matches = [column for column, text in titles.items() if re.fullmatch(pattern, text)]
        matches = matches or [column for column, text in titles.items() if re.search(rf"\b{pattern}\b", text)]
    if len(matches) != 1:
        headings = "; ".join(sheet.rows[sheet.header_row][column] for column in matches or titles) or "none"
        raise CourseError(f"Name the column for {assignment} with --column. {sheet.path.name} has: {headings}.")
    return matches[0]


def _canvas_lines(sheet: Sheet, standings: Standings) -> Iterator[_Line]:
    by_lms_id = {standing.lms_id: standing for standing in standings.students.values() if standing.lms_id}
    by_login = {s.student.lower(): s for s in standings.students.values() if not s.lms_id}
    by_login |= {s.email.lower(): s for s in standings.students.values() if s.email and not s.lms_id}
    columns = [sheet.column(heading) for heading in ("id", "student", "sis login id", "sis user id")]
    for row in sheet.body:
        user_id, name, *logins = ("" if column is None else row[column].strip() for column in columns)
        if user_id:
            # A spreadsheet may have turned the id 12345 into 12345.0.
            user_id = re.sub(r"[.,]0+$", "", user_id)
            by_other_id = (by_login[login.lower()] for login in (*logins, user_id) if login.lower() in by_login)
            yield _Line(row, f"{name} ({user_id})", by_lms_id.get(user_id) or next(by_other_id, None))


def _moodle_lines(sheet: Sheet, standings: Standings, origins: dict[str, Origin]) -> Iterator[_Line]:
    by_number = {
        origin.number: standings.students.get(who) for who, origin in origins.items() if origin.lms == "moodle"
    }
    others = [standing for standing in standings.students.values() if standing.student not in origins]
    by_email = {standing.email.lower(): standing for standing in others if standing.email}
    by_name = {name_key(s.name): s for s in others if s.name and s.status == Status.MISSING}
    for row in participants(sheet):
        standing = by_number.get(row.number) or by_email.get(row.email) or by_name.get(name_key(row.name))
        yield _Line(row.row, f"{row.name} ({row.number})", standing)


def zip_feedback(course: Course, assignment: str, pages: dict[str, list[Path]], target: Path) -> list[str]:
    """Name each page as its download was named, which is how the LMS finds the student. Returns those left out."""
    origins = load_origins(course, assignment)
    if not origins:
        raise CourseError(f"{assignment} was not imported from Canvas or Moodle. Use `nbgrader release_feedback`.")
    with ZipFile(target, "w", ZIP_DEFLATED) as archive:
        for student in sorted(pages.keys() & origins.keys()):
            for page in pages[student]:
                archive.write(page, f"{origins[student].prefix}{page.stem}-feedback.html")
    return sorted(pages.keys() - origins.keys())
