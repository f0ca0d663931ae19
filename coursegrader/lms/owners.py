"""Which of the gradebook's students each upload belongs to."""

from collections import Counter, defaultdict
from dataclasses import dataclass, replace

from coursegrader.gradebook.roster import Identity, Roster, name_key
from coursegrader.lms.download import Upload
from coursegrader.lms.interface import Lms, Person
from coursegrader.lms.sheets import is_readable
from coursegrader.model.origins import LmsName, Origin


@dataclass
class Owners:
    """A Moodle group or an anonymous author gets a student of their own, so that the work is graded and marked once."""

    lms: Lms
    roster: Roster
    origins: dict[str, Origin]
    uploads: list[Upload]
    listed: list[Person]
    groups: dict[str, list[Person]]
    """The members of Canvas groups, by the number of each group's upload."""

    def __post_init__(self) -> None:
        self.earlier = self._earlier_owners()
        in_download = Counter(name_key(upload.label) for upload in self.uploads)
        in_sheet = Counter(name_key(person.identity.name) for person in self.listed)
        self.names = in_download | in_sheet

    def _earlier_owners(self) -> dict[str, str]:
        """By each upload's number. Members of a group can share an attachment, so their own numbers go first."""
        known = {student: origin for student, origin in self.origins.items() if student in self.roster.students}
        known = {student: origin for student, origin in known.items() if origin.lms == self.lms.name}
        numbers = {upload.entry.origin.number for upload in self.uploads}
        owners = {}
        unclaimed = defaultdict(list)
        for student, origin in known.items():
            if origin.number in numbers:
                owners[origin.number] = student
            elif successors := self._same_group(origin, numbers):
                owners.setdefault(successors[0], student)
            elif file_id := self.lms.file_id(origin):
                unclaimed[file_id].append(student)
        for upload in self.uploads:
            origin = upload.entry.origin
            candidates = unclaimed[self.lms.file_id(origin)]
            if origin.number not in owners and candidates:
                owners[origin.number] = candidates.pop()
        return owners

    def _same_group(self, before: Origin, numbers: set[str]) -> list[str]:
        """Canvas may name a group's next upload after another of its members."""
        if before.lms != LmsName.CANVAS:
            return []
        if not self.groups:
            return [number for number in before.rows if number in numbers]
        return [number for number, group in self.groups.items() if before.number in (one.number for one in group)]

    def owner(self, upload: Upload, rows: list[Person]) -> str:
        """`rows` are those of the worksheet that the upload is from. Also notes for whom the owner stands in."""
        origin = upload.entry.origin
        is_group = any(person.number != origin.number for person in rows)
        author = upload.entry.author if is_group else _author(upload, rows)
        earlier = self.earlier.get(origin.number)
        if earlier is None:
            student = self._new_owner(origin, author, is_group)
        else:
            student = earlier
            before = self.origins[earlier]
            origin.stands_in, origin.members, origin.rows = before.stands_in, before.members, before.rows

        if is_group:
            origin.stands_in = True
            origin.rows = [person.number for person in rows]
            origin.members = [self._enrol(person.identity) for person in rows if _is_known(person.identity)]
        elif author and origin.stands_in:
            if _is_known(author):
                origin.members = [self._enrol(author)]
        elif author and self._is_namesake(student, author):
            student = self._enrol(author)
        elif author:
            self.roster.complete(student, author)
        if group := self.groups.get(origin.number):
            origin.rows = [person.number for person in group]
            origin.members = [self._enrol(person.identity) for person in group]
        elif self.groups and not origin.stands_in:
            origin.rows, origin.members = [], []
        return student

    def _new_owner(self, origin: Origin, author: Identity | None, is_group: bool) -> str:
        if author and is_group and self.names[name_key(author.name)] > 1:
            student = self.roster.add(f"group-{origin.number}")
            self.roster.rename(student, author)
            return student
        if author:
            return self._enrol(author)
        origin.stands_in = True
        return self.roster.add(f"anonymous-{origin.number}")

    def _enrol(self, who: Identity) -> str:
        return self.roster.enrol(who, self.names[name_key(who.name)] > 1)

    def _is_namesake(self, student: str, author: Identity) -> bool:
        """Whether an import without the worksheet took the author for another of the same name."""
        email = self.roster.identity(student).email
        return bool(email and author.email and email != author.email and self.names[name_key(author.name)] > 1)


def _is_known(who: Identity) -> bool:
    return bool(who.email or who.lms_id) and is_readable(who.name + who.email)


def _author(upload: Upload, rows: list[Person]) -> Identity | None:
    in_download = upload.entry.author
    if not rows:
        return in_download
    listed = rows[0].identity
    if _is_known(listed):
        return listed
    if in_download is None or not (listed.name or listed.email):
        return None
    return replace(in_download, email=listed.email if is_readable(listed.email) else "")
