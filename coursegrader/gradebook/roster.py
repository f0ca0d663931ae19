"""One gradebook student for each person, whichever assignment a download is for."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from nbgrader.api import Gradebook, Student

from coursegrader.gradebook.opening import open_gradebook
from coursegrader.model.course import Course
from coursegrader.model.errors import CourseError

_LONGEST_ID = 60
_NOT_IN_FILE_NAMES = re.compile(r"""[&<>"`|':\\/]""")


def name_key(name: str) -> str:
    """A name's letters, marks and digits: the same in a sheet as in the name of a file."""
    plain = _NOT_IN_FILE_NAMES.sub("", unicodedata.normalize("NFC", name).casefold())
    spaced = "".join(sign if unicodedata.category(sign)[0] in "LMN" else " " for sign in plain)
    return " ".join(spaced.split())


@dataclass(frozen=True)
class Identity:
    """What a download or a sheet says of who someone is."""

    first_name: str = ""
    last_name: str = ""
    email: str = ""
    lms_id: str = ""
    logins: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        return f"{self.first_name} {self.last_name}".strip()


class Roster:
    def __init__(self, gradebook: Gradebook) -> None:
        self._session = gradebook.db
        self._by_id: dict[str, Student] = {}
        self._by_lms_id: dict[str, Student] = {}
        self._by_email: dict[str, Student] = {}
        self._by_name: dict[str, set[Student]] = defaultdict(set)
        self.students: dict[str, Student] = {}
        for student in gradebook.students:
            self._index(student)

    @property
    def lms_ids(self) -> set[str]:
        return set(self._by_lms_id)

    def identity(self, student_id: str) -> Identity:
        student = self.students[student_id]
        fields = (student.first_name, student.last_name, student.email, student.lms_user_id)
        first_name, last_name, email, lms_id = (text or "" for text in fields)
        return Identity(first_name, last_name, email.lower(), lms_id)

    def find(self, who: Identity, has_namesake: bool) -> str | None:
        """By the LMS's id, a login or an email address; failing those, by a name that only one person has."""
        if who.lms_id in self._by_lms_id:
            return str(self._by_lms_id[who.lms_id].id)
        if who.lms_id:
            for login in (who.lms_id, *who.logins):
                student = self._by_id.get(login.casefold()) or self._by_email.get(login.lower())
                if student and not student.lms_user_id:
                    return str(student.id)
            return None
        if who.email in self._by_email:
            return str(self._by_email[who.email].id)
        namesakes = self._namesakes(who)
        if len(namesakes) == 1 and not has_namesake:
            return str(namesakes[0].id)
        return None

    def enrol(self, who: Identity, has_namesake: bool) -> str:
        """The id of this person, who is added if they are new."""
        student_id = self.find(who, has_namesake)
        if student_id is None:
            if not who.lms_id and not who.email and (has_namesake or self._namesakes(who)):
                raise CourseError("more than one student has this name, and only the worksheet has email addresses")
            student_id = self.add(who.lms_id or name_key(who.name).replace(" ", "-") or "student")
            self.rename(student_id, who)
        self.complete(student_id, who)
        return student_id

    def add(self, wanted_id: str) -> str:
        identifier = wanted_id[:_LONGEST_ID]
        copies = 1
        while identifier.casefold() in self._by_id:
            copies += 1
            identifier = f"{wanted_id[:_LONGEST_ID]}-{copies}"
        student = Student(id=identifier)
        self._session.add(student)
        self._index(student)
        return identifier

    def rename(self, student_id: str, who: Identity) -> None:
        student = self.students[student_id]
        self._by_name[name_key(self.identity(student_id).name)].discard(student)
        # Formgrader puts names into its pages unescaped.
        student.first_name = re.sub(r'[<>"]', "", who.first_name) or None
        student.last_name = re.sub(r'[<>"]', "", who.last_name) or None
        self._index(student)

    def complete(self, student_id: str, who: Identity) -> None:
        """Record an id or an address that the student lacks, unless it is someone else's."""
        student = self.students[student_id]
        if who.lms_id and not student.lms_user_id and who.lms_id not in self._by_lms_id:
            student.lms_user_id = who.lms_id
        if who.email and not student.email and who.email not in self._by_email:
            student.email = who.email
        self._index(student)

    def _namesakes(self, who: Identity) -> list[Student]:
        if not name_key(who.name):
            return []
        return [student for student in self._by_name[name_key(who.name)] if not (who.email and student.email)]

    def _index(self, student: Student) -> None:
        self.students[student.id] = student
        self._by_id[student.id.casefold()] = student
        known = self.identity(student.id)
        self._by_name[name_key(known.name)].add(student)
        if known.lms_id:
            self._by_lms_id[known.lms_id] = student
        if known.email:
            self._by_email[known.email] = student


@contextmanager
def open_roster(course: Course) -> Iterator[Roster]:
    """All changes are saved together at the end."""
    with open_gradebook(course) as gradebook:
        yield Roster(gradebook)
        gradebook.db.commit()
