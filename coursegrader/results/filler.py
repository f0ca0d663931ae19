"""Filling one assignment's column of a sheet: which row gets which score, and why a row gets none."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field

from coursegrader.gradebook.roster import name_key, open_roster
from coursegrader.lms.interface import Column, Lms, Person
from coursegrader.lms.moodle_time import moodle_time
from coursegrader.lms.sheets import Sheet, number
from coursegrader.lms.titles import titles_of
from coursegrader.model.course import Course
from coursegrader.model.errors import CourseError
from coursegrader.model.origins import Origin, load_column, load_origins
from coursegrader.model.standing import Standing, Standings, Status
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


@dataclass
class Filler:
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
            present = person.row[column.index].strip()
            is_excused = present.upper() == "EX"
            reason = _EXCUSED if is_excused else self._doubt(person, found, rows[person.number], origins)
            if not reason:
                reason = self._excess(found[0].score * scale, maximum)
            if not reason:
                grade = person.row[column.index] = self._written(found[0].score * scale, column)
                if present and number(present) != number(grade):
                    filled.replaced.append(f"{person.label}: {present} → {grade}")
                filled.count += 1
            elif not person.is_placeholder:
                kept = f": the sheet's {present} stays" if present and not is_excused else ""
                filled.left[reason].append(person.label + kept)
        placed = {student for students in work.values() for student in students}
        for student, standing in standings.students.items():
            if student not in placed and standing.status != Status.MISSING:
                is_anonymous = student in origins and origins[student].stands_in and not origins[student].members
                filled.left[_ANONYMOUS if is_anonymous else _NO_ROW].append(standing.label)
        return filled

    def _doubt(self, person: Person, found: list[Standing], rows: int, origins: dict[str, Origin]) -> str:
        """Why a row gets no score, if it gets none. `rows` counts those that have its number."""
        if person.submitted and all(standing.status == Status.MISSING for standing in found):
            return _NEWER
        if not found:
            return _UNKNOWN
        if len(found) > 1 or rows > 1:
            return _SEVERAL
        origin = origins.get(found[0].student)
        if origin and origin.rows and person.number not in origin.rows:
            return _MOVED
        if not found[0].is_final:
            return found[0].status
        return _NEWER if self._is_newer(person, origin) else ""

    def _excess(self, score: float, maximum: float | None) -> str:
        if maximum and round(score, 2) > maximum and not self.lms.allows_extra_points:
            return f"{score:.2f} is {_TOO_HIGH}"
        return ""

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
