"""Canvas's list of a group set. Its download names one member of each group, and its gradebook names no groups."""

from collections import Counter, defaultdict
from pathlib import Path

from coursegrader.gradebook.roster import Identity
from coursegrader.lms.interface import Person
from coursegrader.lms.sheets import Sheet, cell_at, plain, readings
from coursegrader.model.errors import CourseError
from coursegrader.model.origins import LmsName, Origin


def group_members(path: Path, origins: list[Origin]) -> dict[str, list[Person]]:
    """By the number of each upload that is its group's only one. Members who each handed in are graded apart."""
    if any(origin.lms != LmsName.CANVAS for origin in origins):
        raise CourseError("--groups is for a Canvas download. Moodle's groups are in its --worksheet.")
    sheet = _read(path)
    columns = [sheet.column(name) for name in ("canvas user id", "group name", "name", "login id", "user id")]
    members = defaultdict(list)
    group_of: dict[str, str] = {}
    for row in sheet.body:
        user, group, name, *logins = (cell_at(row, column) for column in columns)
        if not (user and group):
            continue
        if group_of.setdefault(user, group) != group:
            raise CourseError(f"{path.name} has {name or user} in two groups. Download the list of one group set.")
        last_name, _, first_name = name.partition(",")
        identity = Identity(first_name.strip(), last_name, "", user, tuple(filter(None, logins)))
        members[group].append(Person(user, identity, row, f"{name} ({user})"))
    groups = {origin.number: group_of[origin.number] for origin in origins if origin.number in group_of}
    if not groups:
        raise CourseError(f"No group in {path.name} has anyone who is named in the download.")
    uploads = Counter(groups.values())
    return {number: members[group] for number, group in groups.items() if uploads[group] == 1}


def _read(path: Path) -> Sheet:
    for sheet in readings(path):
        if sheet.rows and {"canvas user id", "group name"} <= set(map(plain, sheet.headings)):
            sheet.set_header(0)
            return sheet
    raise CourseError(f"{path.name} is not Canvas's list of a group set, with columns canvas_user_id and group_name.")
