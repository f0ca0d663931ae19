"""Moodle: the names in its "Download all submissions" zip, its grading worksheet, and its feedback zip."""

import re
import unicodedata
from collections import Counter, defaultdict

from coursegrader.gradebook.roster import Identity, name_key
from coursegrader.lms.attachments import Feedback
from coursegrader.lms.interface import Column, Entry, Lms, Person
from coursegrader.lms.moodle_layout import PARTICIPANT, worksheet_layout
from coursegrader.lms.sheets import Sheet, cell_at, plain
from coursegrader.lms.titles import Titles
from coursegrader.model.errors import CourseError
from coursegrader.model.origins import LmsName, Origin

# The default group, of those who are in no other, has no id.
_PREFIX = r"(?P<name>[^/]*?)(?:_(?P<number>\d+))?_assignsubmission_(?P<plugin>file|onlinetext)(?:_?/|_)"
_ENTRY = re.compile(rf"(?:^|/)(?P<prefix>{_PREFIX})(?P<file>.+)")
_FEWEST_COLUMNS = 5


class Moodle(Lms):
    name = LmsName.MOODLE
    has_times = True
    allows_extra_points = False
    has_sheet_for_each_assignment = True
    feedback_advice = (
        "Upload the filled worksheet first, and this zip after it: Moodle skips every grade in a worksheet that was "
        "downloaded before feedback files arrived. To change grades later, fill a fresh worksheet."
    )

    def read_entries(self, paths: list[str], known_ids: set[str]) -> dict[str, Entry]:
        matches = {path: match for path in paths if (match := _ENTRY.search(path))}
        names = {match["name"] for match in matches.values()}
        numbers = {match["number"] for match in matches.values()}
        # Blind marking gives everyone one name, in the site's language.
        is_blind = names == {"Participant"} or (len(names) == 1 and len(numbers) > 2)
        entries = {}
        for path, match in matches.items():
            origin = Origin(self.name, match["number"] or "", match["prefix"], attachment=match["file"])
            entries[path] = Entry(origin, None if is_blind else _named(match["name"]), match["file"])
        return entries

    def file_id(self, origin: Origin) -> str:
        return ""

    def find_header(self, rows: list[list[str]]) -> int | None:
        for index, row in enumerate(rows):
            headings = set(map(plain, row))
            if {"identifier", "grade"} <= headings or {"first name", "email address"} <= headings:
                return index
        # Moodle translates its headings, so find the first participant and look above.
        wide = [index for index, row in enumerate(rows) if sum(bool(cell.strip()) for cell in row) >= _FEWEST_COLUMNS]
        if len(wide) > 1 and PARTICIPANT.fullmatch(rows[wide[1]][0].strip()):
            return wide[0]
        return None

    def people(self, sheet: Sheet) -> list[Person]:
        if _is_class_list(sheet):
            return _class_list(sheet)
        layout = worksheet_layout(sheet)
        people = []
        for row in sheet.body:
            identifier = cell_at(row, layout.identifier)
            if participant := PARTICIPANT.fullmatch(identifier):
                name = cell_at(row, layout.name)
                email = cell_at(row, layout.email).lower()
                person = Person(participant[1], _named(name, email), row, f"{name or identifier} ({participant[1]})")
                person.submitted = _time(cell_at(row, layout.submitted))
                person.due = _time(cell_at(row, layout.due))
                people.append(person)
        return people

    def authors(self, origins: list[Origin], sheet: Sheet) -> list[list[Person]]:
        """Groups and participants are numbered apart, so where work is by groups a number alone proves nothing."""
        if _is_class_list(sheet):
            raise CourseError(f"{sheet.path.name} is a class list. This needs the assignment's grading worksheet.")
        people = self.people(sheet)
        by_number = defaultdict(list)
        for person in people:
            by_number[person.number].append(person)
        numbered = [by_number[origin.number] for origin in origins]
        folders = [_folder_name(origin) for origin in origins]
        # Older versions give each member of a group a folder, named after both.
        named = [_named_in(folder, own) for folder, own in zip(folders, numbered, strict=True)]
        layout = worksheet_layout(sheet)
        column = layout.group
        if layout.is_translated and not any(named):
            column = _column_of_groups(folders, people, layout.grade)
        if column is None:
            return numbered

        members = defaultdict(list)
        for person in people:
            members[_group_key(person.row[column])].append(person)
        groups = [_group_key(folder) for folder in folders]
        namesakes = Counter(groups)
        authors = []
        for group, own in zip(groups, named, strict=True):
            if group in members and namesakes[group] == 1:
                authors.append(members[group])
            else:
                authors.append(own)
        return authors

    def columns(self, sheet: Sheet, titles: Titles, origins: list[Origin]) -> list[Column]:
        """A worksheet is for one assignment, which only its participants' ids tell."""
        authors, people = self.authors(origins, sheet), self.people(sheet)
        imported_rows = {row for origin in origins for row in origin.rows}
        if imported_rows and imported_rows.isdisjoint(person.number for person in people):
            return []
        if not people or (origins and not any(authors)):
            return []
        layout = worksheet_layout(sheet)
        maxima = {cell_at(person.row, layout.maximum) for person in people}
        if len(maxima) > 1 or "" in maxima:
            raise CourseError(f"{sheet.path.name} needs one maximum grade in every row. Is the work graded in points?")
        return [Column(layout.grade, maxima.pop())]

    def ask_for_column(self, sheet: Sheet, assignment: str) -> str:
        return f"{sheet.path.name} lists nobody whose {assignment} was imported. Is it for another assignment?"

    def feedback_files(self, origin: Origin, feedback: Feedback) -> dict[str, bytes]:
        if not origin.number:
            raise CourseError("Moodle takes no file back for the default group")
        return {origin.prefix + name: page for name, page in feedback.pages.items()}


def _named(full_name: str, email: str = "") -> Identity:
    first_name, _, last_name = full_name.strip().rpartition(" ")
    return Identity(first_name, last_name, email)


def _named_in(folder: str, people: list[Person]) -> list[Person]:
    words = set(name_key(folder).split())
    return [
        person for person in people if person.identity.name and set(name_key(person.identity.name).split()) <= words
    ]


def _column_of_groups(folders: list[str], people: list[Person], grade: int) -> int | None:
    """It comes before the grade, or before the marker, and holds the folders' names."""
    groups = set(map(_group_key, folders))
    for column in (grade - 1, grade - 2):
        if column > 1 and any(_group_key(person.row[column]) in groups for person in people):
            return column
    return None


def _time(cell: str) -> str:
    return "" if cell == "-" else cell


def _folder_name(origin: Origin) -> str:
    match = re.match(_PREFIX, origin.prefix)
    return match["name"] if match else ""


def _group_key(name: str) -> str:
    """A group's name without what Moodle changes in a folder's. Unlike a person's, it may be all punctuation."""
    plainer = re.sub(r"""&?amp;|[&<>"`|':\\/]""", "", unicodedata.normalize("NFC", name))
    return " ".join(plainer.replace("_", " ").split())


def _is_class_list(sheet: Sheet) -> bool:
    """The list of participants, or the gradebook's export."""
    return sheet.column("first name") is not None and sheet.column("identifier") is None


def _class_list(sheet: Sheet) -> list[Person]:
    columns = [sheet.column("first name"), sheet.column("last name", "surname"), sheet.column("email address")]
    people = []
    for row in sheet.body:
        first_name, last_name, email = (cell_at(row, column) for column in columns)
        identity = Identity(first_name, last_name, email.lower())
        people.append(Person("", identity, row, identity.name))
    return people
