"""Canvas: the names in its "Download Submissions" zip, its gradebook export, and "Re-Upload Submissions"."""

import bisect
import math
import re
from pathlib import PurePosixPath

from coursegrader.gradebook.roster import Identity
from coursegrader.lms.attachments import WRITERS, Feedback
from coursegrader.lms.interface import Column, Entry, Lms, Person
from coursegrader.lms.sheets import Sheet, cell_at, plain
from coursegrader.lms.titles import Titles
from coursegrader.model.errors import CourseError
from coursegrader.model.origins import LmsName, Origin

# Text entries and links have no attachment id.
_UPLOAD = r"_(?:(?P<upload>\d+)_|(?=(?:text|link)\.html$)))(?P<file>.+)"
_ANONYMOUS = re.compile(r"(?P<prefix>(?P<late>LATE_)?anon_(?P<number>[A-Za-z0-9]{5})" + _UPLOAD)
_NAMED = re.compile(r"(?P<prefix>(?P<name>.*?)(?P<late>_late)?_(?P<number>\d+)" + _UPLOAD, re.IGNORECASE)
_NUMBER_IN_NAME = re.compile(r"(?P<prefix>(?P<name>.*?_\d+)(?P<late>)_(?P<number>\d+)" + _UPLOAD)
_REUPLOAD = re.compile(r"(-\d{1,3}| ?\(\d+\))+(?=\.\w+$)")
_ASSIGNMENT = re.compile(r"(?P<title>.*?)\s*[(（]\d+[)）]\s*", re.DOTALL)
_GROUP_NUMBER_DIGITS = 2


class Canvas(Lms):
    name = LmsName.CANVAS
    has_times = False
    allows_extra_points = True
    has_sheet_for_each_assignment = False
    feedback_advice = (
        "Upload it with Re-Upload Submissions. Canvas gives each file the name of the student's own upload, "
        "so feedback on a notebook is a notebook."
    )

    def read_entries(self, paths: list[str], known_ids: set[str]) -> dict[str, Entry]:
        readings = {path: _readings(PurePosixPath(path).name) for path in paths}
        sure_uploads = sorted(found[0].order for found in readings.values() if len(found) == 1 and found[0].order)
        entries = {}
        for path, found in readings.items():
            if len(found) == 1:
                entries[path] = found[0]
            elif found:
                entries[path] = _likelier(found[0], found[1], known_ids, sure_uploads)
        return entries

    def file_id(self, origin: Origin) -> str:
        return origin.prefix.split("_")[-2] if _is_attachment(origin) else ""

    def find_header(self, rows: list[list[str]]) -> int | None:
        for index, row in enumerate(rows):
            headings = set(map(plain, row))
            if "id" in headings and headings & {"student", "lastname"}:
                return index
        return None

    def people(self, sheet: Sheet) -> list[Person]:
        user, student = sheet.column("id"), sheet.column("student", "lastname")
        first = sheet.column("firstname")
        logins = [sheet.column("sis login id"), sheet.column("sis user id")]
        people = []
        for row in sheet.body:
            # A spreadsheet may have turned the id 12345 into 12345.0 or 12,345.
            user_id = re.sub(r"[.,]0{1,2}$|[,.'\s](?=\d{3})", "", cell_at(row, user))
            if not user_id:
                continue
            if not user_id.isdecimal():
                raise CourseError(f"{sheet.path.name} has {user_id!r} for an ID. Export it from Canvas again.")
            last_name, _, first_name = cell_at(row, student).partition(",")
            own_logins = tuple(cell_at(row, column) for column in logins if cell_at(row, column))
            identity = Identity(cell_at(row, first) or first_name.strip(), last_name, "", user_id, own_logins)
            label = f"{cell_at(row, student)} ({user_id})"
            people.append(Person(user_id, identity, row, label, is_placeholder=identity.name == "Test Student"))
        return people

    def authors(self, origins: list[Origin], sheet: Sheet) -> list[list[Person]]:
        by_number: dict[str, list[Person]] = {}
        for person in self.people(sheet):
            by_number.setdefault(person.number, []).append(person)
        authors = []
        for origin in origins:
            # An anonymous id can be all digits, and so look like a user's.
            numbers = [] if _is_anonymous(origin) else origin.rows or [origin.number]
            authors.append([person for number in numbers for person in by_number.get(number, [])])
        return authors

    def columns(self, sheet: Sheet, titles: Titles, origins: list[Origin]) -> list[Column]:
        """Canvas makes a new assignment of an unknown heading, so only a column that is already there will do."""
        maxima = next((row for row in sheet.body if "points possible" in map(plain, row)), None)
        columns = []
        for index, heading in enumerate(sheet.headings):
            found = _ASSIGNMENT.fullmatch(heading)
            if not found:
                continue
            if titles.chosen:
                is_meant = plain(titles.chosen) in (plain(heading), plain(found["title"]))
            else:
                is_meant = titles.mean(found["title"])
            if is_meant:
                columns.append(Column(index, maxima[index] if maxima else ""))
        return columns

    def ask_for_column(self, sheet: Sheet, assignment: str) -> str:
        headings = "; ".join(filter(_ASSIGNMENT.fullmatch, sheet.headings)) or "none"
        return f"Name the column for {assignment} with --column. {sheet.path.name} has: {headings}."

    def feedback_files(self, origin: Origin, feedback: Feedback) -> dict[str, bytes]:
        if not _is_attachment(origin):
            raise CourseError("Canvas takes no file back for a text entry or a link")
        # The first release kept no name; nearly every upload is a notebook.
        attachment = origin.attachment or "feedback.ipynb"
        writer = WRITERS.get(PurePosixPath(attachment).suffix.lower())
        if writer is None:
            raise CourseError(f"Canvas would call it {attachment}, which would not open")
        return {origin.prefix + attachment: writer(feedback)}


def _is_anonymous(origin: Origin) -> bool:
    return _ANONYMOUS.fullmatch(f"{origin.prefix}text.html") is not None


def _is_attachment(origin: Origin) -> bool:
    return re.search(rf"{re.escape(origin.number)}_\d+_$", origin.prefix) is not None


def _readings(name: str) -> list[Entry]:
    """In team_1_20_300_a.ipynb the user is 1 and the file 300_a.ipynb, or else the group is team_1 and the user 20."""
    if anonymous := _ANONYMOUS.fullmatch(name):
        return [_entry(anonymous, None)]
    first = _NAMED.fullmatch(name)
    if not first:
        return []
    matches = [first]
    second = _NUMBER_IN_NAME.fullmatch(name)
    if second and second.start("number") == first.start("upload") and not first["late"]:
        matches.append(second)
    return [_entry(match, Identity(last_name=match["name"], lms_id=match["number"])) for match in matches]


def _entry(match: re.Match[str], author: Identity | None) -> Entry:
    origin = Origin(LmsName.CANVAS, match["number"], match["prefix"], bool(match["late"]), attachment=match["file"])
    return Entry(origin, author, _REUPLOAD.sub("", match["file"]), int(match["upload"] or 0))


def _likelier(person: Entry, group: Entry, known_ids: set[str], sure_uploads: list[int]) -> Entry:
    """Three signs vote: which user is known, which attachment id is like the others, and whether one is too short."""
    votes = int(group.origin.number in known_ids) - int(person.origin.number in known_ids)
    if len(person.origin.number) <= _GROUP_NUMBER_DIGITS:
        votes += 1
    if sure_uploads and group.order:
        is_closer = _distance(group.order, sure_uploads) < _distance(person.order, sure_uploads)
        votes += 1 if is_closer else -1
    return group if votes > 0 else person


def _distance(upload: int, others: list[int]) -> float:
    place = bisect.bisect(others, upload)
    return min(abs(math.log((upload + 1) / other)) for other in others[max(place - 1, 0) : place + 1])
