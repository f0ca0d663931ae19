"""Matching the uploads in a download to the gradebook's students, with the help of a worksheet or a list of groups."""

from dataclasses import dataclass, field
from pathlib import Path
from zipfile import ZipFile

from coursegrader.gradebook.roster import open_roster
from coursegrader.lms.canvas_groups import group_members
from coursegrader.lms.download import Upload, sort_entries
from coursegrader.lms.interface import Lms, Person
from coursegrader.lms.owners import Owners
from coursegrader.lms.systems import read_sheet
from coursegrader.model.course import Course
from coursegrader.model.errors import CourseError
from coursegrader.model.origins import Origin


@dataclass
class Work:
    upload: Upload
    rows: list[Person]
    """Its authors in the worksheet."""


@dataclass
class Identified:
    lms: Lms
    strays: list[str]
    work: dict[str, Work] = field(default_factory=dict)
    earlier_owners: set[str] = field(default_factory=set)
    """The students to whom an earlier import gave these uploads."""
    groups: list[str] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)


def identify(
    course: Course, archive: ZipFile, origins: dict[str, Origin], worksheet: Path | None, groups: Path | None
) -> Identified:
    with open_roster(course) as roster:
        lms, uploads, strays = sort_entries(archive, roster.lms_ids)
        identified = Identified(lms, strays)
        listed, authors = _read_worksheet(lms, worksheet, uploads)
        members = group_members(groups, [upload.entry.origin for upload in uploads]) if groups else {}
        owners = Owners(lms, roster, origins, uploads, listed, members)
        for upload, rows in zip(uploads, authors, strict=True):
            number = upload.entry.origin.number
            label = f"{upload.label} (number {number})"
            try:
                student = owners.owner(upload, rows)
                if student in identified.work:
                    raise CourseError(f"another upload also belongs to {student}")
            except CourseError as problem:
                remedy = " Add --worksheet." if lms.has_times and not worksheet else ""
                identified.problems.append(f"{label} was not imported: {problem}.{remedy}")
                continue
            if worksheet and not rows:
                identified.problems.append(f"{label} matches no row of {worksheet.name}, so it has no time.")
            identified.work[student] = Work(upload, rows)
            identified.earlier_owners.add(owners.earlier.get(number, student))
            group = members.get(number, rows)
            if len(group) > 1:
                identified.groups.append(f"{student}: {', '.join(person.label for person in group)}")
    return identified


def _read_worksheet(lms: Lms, path: Path | None, uploads: list[Upload]) -> tuple[list[Person], list[list[Person]]]:
    """Everyone in the worksheet, and the authors of each upload."""
    if path is None:
        return [], [[] for _ in uploads]
    sheet_lms, sheet = read_sheet(path)
    if sheet_lms is not lms or not lms.has_times:
        raise CourseError("--worksheet takes Moodle's grading worksheet, with a Moodle download. Canvas has none.")
    authors = lms.authors([upload.entry.origin for upload in uploads], sheet)
    if not any(authors):
        raise CourseError(f"{path.name} lists nobody in the download. Is it for another assignment?")
    return lms.people(sheet), authors
