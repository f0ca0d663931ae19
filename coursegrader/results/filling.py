"""`course export`: final scores, filled into a copy of the instructor's own sheet."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from coursegrader.gradebook.roster import name_key, open_roster
from coursegrader.gradebook.standings import read_standings
from coursegrader.lms.interface import Column, Lms, Person
from coursegrader.lms.moodle_time import moodle_time
from coursegrader.lms.sheets import Sheet, number
from coursegrader.lms.systems import read_sheet
from coursegrader.lms.titles import titles_of
from coursegrader.model.course import Course
from coursegrader.model.errors import CourseError
from coursegrader.model.origins import Origin, load_column, load_origins, save_column
from coursegrader.model.standing import Standings, Status
from coursegrader.model.times import course_zone

_EXCUSED = "excused"
_UNKNOWN = "unmatched: in the sheet, but never seen in this course"
_NO_ROW = "unmatched: handed in, but with no row in the sheet"
_ANONYMOUS = "anonymous, with no row in the sheet: import a download that has names, once there is one"
_SEVERAL = "matched by more than one row or submission"
_NEWER = "a later upload was not imported: import a fresh download with --worksheet"
_MOVED = "not in this group when its work was imported: import again with this worksheet, if the change is meant"
_TOO_HIGH = "above the maximum, so Moodle would skip it: raise the maximum, or enter it by hand"


@dataclass
class Filled:
    """What became of one assignment's column."""

    assignment: str
    heading: str
    maximum: float | None
    is_scaled: bool
    count: int = 0
    replaced: list[str] = field(default_factory=list)
    """A grade that differed may have been corrected by hand."""
    left: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    """Everyone whose score is not in the copy, by reason."""

    @property
    def is_complete(self) -> bool:
        """Whether all work that was handed in has its score in the copy."""
        return self.left.keys() <= {Status.MISSING, _EXCUSED, _UNKNOWN}


def fill_column(course: Course, assignment: str, source: Path, target: Path, title: str | None) -> Filled:
    course.require(assignment)
    filler = _open(course, source, target)
    if not course.students("submitted", assignment):
        raise CourseError(f"Nobody has handed in {assignment}. Begin with `course import`.")
    columns = filler.columns(assignment, title)
    if len(columns) != 1:
        raise CourseError(filler.lms.ask_for_column(filler.sheet, assignment))
    filled = filler.fill(read_standings(course, assignment), columns[0])
    filler.sheet.save(target)
    if title:
        with course.locked():
            save_column(course, assignment, filled.heading)
    return filled


def fill_finished_columns(course: Course, source: Path, target: Path) -> tuple[list[Filled], list[str]]:
    """Also returns why each other assignment that has submissions was passed over."""
    filler = _open(course, source, target)
    begun = [assignment for assignment in course.assignments() if course.students("submitted", assignment)]
    if filler.lms.has_sheet_for_each_assignment:
        begun = [assignment for assignment in begun if filler.origins(assignment) and filler.columns(assignment, None)]
    candidates = {assignment: filler.columns(assignment, None) for assignment in begun}
    claims = Counter(column.index for columns in candidates.values() for column in columns)
    filled, passed_over = [], []
    for assignment, columns in candidates.items():
        if len(columns) != 1 or claims[columns[0].index] > 1:
            passed_over.append(f"{assignment}: no column is surely its own. Export it by name.")
            continue
        standings = read_standings(course, assignment)
        statuses = Counter(standing.status for standing in standings.students.values())
        waiting = [f"{statuses[status]} {status}" for status in (Status.UNGRADED, Status.AWAITING) if statuses[status]]
        if waiting:
            passed_over.append(f"{assignment}: not finished ({', '.join(waiting)}).")
        else:
            filled.append(filler.fill(standings, columns[0]))
    if not filled:
        raise CourseError(" ".join([f"{source.name} has no column of a finished assignment.", *passed_over]))
    filler.sheet.save(target)
    return filled, passed_over


@dataclass
class _Filler:
    course: Course
    lms: Lms
    sheet: Sheet

    def columns(self, assignment: str, title: str | None) -> list[Column]:
        origins = list(self.origins(assignment).values())
        remembered = load_column(self.course, assignment)
        if title or remembered:
            chosen = self.lms.columns(self.sheet, titles_of(self.course, assignment, title or remembered), origins)
            if chosen or title:
                return chosen
        return self.lms.columns(self.sheet, titles_of(self.course, assignment, ""), origins)

    def fill(self, standings: Standings, column: Column) -> Filled:
        maximum = self._maximum(column)
        is_scaled = bool(maximum and standings.most_points and maximum != standings.most_points)
        filled = Filled(standings.assignment, self.sheet.headings[column.index], maximum, is_scaled)
        scale = maximum / standings.most_points if maximum and is_scaled else 1
        origins = self.origins(standings.assignment)
        people = self.lms.people(self.sheet)
        work = self._work(people, origins)
        rows = Counter(person.number for person in people)
        for person in people:
            found = [standings.students[student] for student in work[person.number] if student in standings.students]
            origin = origins.get(found[0].student) if found else None
            present = person.row[column.index].strip()
            if present.upper() == "EX":
                reason = _EXCUSED
            elif person.submitted and all(standing.status == Status.MISSING for standing in found):
                reason = _NEWER
            elif not found:
                reason = _UNKNOWN
            elif len(found) > 1 or rows[person.number] > 1:
                reason = _SEVERAL
            elif origin and origin.rows and person.number not in origin.rows:
                reason = _MOVED
            elif not found[0].is_final:
                reason = found[0].status
            elif self._is_newer(person, origin):
                reason = _NEWER
            elif maximum and round(found[0].score * scale, 2) > maximum and not self.lms.allows_extra_points:
                reason = f"{found[0].score * scale:.2f} is {_TOO_HIGH}"
            else:
                grade = person.row[column.index] = self._written(found[0].score * scale, column)
                if present and number(present) != number(grade):
                    filled.replaced.append(f"{person.label}: {present} → {grade}")
                filled.count += 1
                continue
            if not person.is_placeholder:
                kept = f": the sheet's {present} stays" if present and reason != _EXCUSED else ""
                filled.left[reason].append(person.label + kept)

        placed = {student for students in work.values() for student in students}
        for student, standing in standings.students.items():
            if student not in placed and standing.status != Status.MISSING:
                is_anonymous = student in origins and origins[student].stands_in and not origins[student].members
                filled.left[_ANONYMOUS if is_anonymous else _NO_ROW].append(standing.label)
        return filled

    def _maximum(self, column: Column) -> float | None:
        """Every score is scaled by it, so one that could be misread is refused. 1,000 may be one or a thousand."""
        text = column.maximum.strip()
        if text and (number(text) is None or re.fullmatch(r"\d,\d{3}", text)):
            heading = self.sheet.headings[column.index]
            raise CourseError(f"{self.sheet.path.name} gives {text!r} as the maximum of {heading}. Write it as 100.00.")
        return number(text) or None

    def origins(self, assignment: str) -> dict[str, Origin]:
        origins = load_origins(self.course, assignment)
        return {student: origin for student, origin in origins.items() if origin.lms == self.lms.name}

    def _work(self, people: list[Person], origins: dict[str, Origin]) -> dict[str, list[str]]:
        """For each row's number, the students whose work it stands for: by the download's ids, or else the roster."""
        work = defaultdict(list)
        for student, authors in zip(origins, self.lms.authors(list(origins.values()), self.sheet), strict=True):
            for row_number in {person.number for person in authors}:
                work[row_number].append(student)
        names = Counter(name_key(person.identity.name) for person in people)
        rows_of = defaultdict(set)
        with open_roster(self.course) as roster:
            for person in people:
                known = roster.find(person.identity, names[name_key(person.identity.name)] > 1)
                if known and known not in origins and person.number not in work:
                    rows_of[known].add(person.number)
        for student, row_numbers in rows_of.items():
            if len(row_numbers) == 1:
                work[row_numbers.pop()].append(student)
        return work

    def _is_newer(self, person: Person, origin: Origin | None) -> bool:
        """Whether the sheet tells of a later upload than the one that was graded."""
        if origin is None or not origin.modified or person.submitted in ("", origin.modified):
            return False
        zone = course_zone(self.course)
        return moodle_time(person.submitted, zone) > moodle_time(origin.modified, zone)

    def _written(self, score: float, column: Column) -> str:
        has_decimal_comma = "," in column.maximum or ("." not in column.maximum and self.sheet.delimiter == ";")
        return f"{score:.2f}".replace(".", "," if has_decimal_comma else ".")


def _open(course: Course, source: Path, target: Path) -> _Filler:
    if target.exists() and target.samefile(source):
        raise CourseError("The filled copy needs a name of its own, so that your export stays as it is.")
    return _Filler(course, *read_sheet(source))
