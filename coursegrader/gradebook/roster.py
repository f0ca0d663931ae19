"""One gradebook student for each person, whichever assignment a download is for."""

import re
import unicodedata
from collections import defaultdict

from nbgrader.api import Gradebook, Student

from coursegrader.model.errors import CourseError


def name_key(name: str) -> str:
    return " ".join(re.findall(r"\w+", unicodedata.normalize("NFC", name).casefold()))


class Roster:
    def __init__(self, gradebook: Gradebook) -> None:
        self.session = gradebook.db
        students = gradebook.students
        self.by_id = {student.id.casefold(): student for student in students}
        self.by_lms_id = {student.lms_user_id: student for student in students if student.lms_user_id}
        self.by_email = {student.email.lower(): student for student in students if student.email}
        self.by_name: dict[str, list[Student]] = defaultdict(list)
        for student in students:
            self.by_name[name_key(f"{student.first_name or ''} {student.last_name or ''}")].append(student)

    def canvas_student(self, user_id: str, name: str) -> str:
        student = self.by_lms_id.get(user_id) or self.by_id.get(user_id) or self._add(user_id, name)
        student.lms_user_id = student.lms_user_id or user_id
        return str(student.id)

    def moodle_student(self, name: str, email: str, has_namesake: bool) -> str:
        """Moodle's participant id changes with each assignment, so go by email address, or else by name."""
        if email in self.by_email:
            return str(self.by_email[email].id)
        namesakes = [student for student in self.by_name[name_key(name)] if not (email and student.email)]
        if not email and (has_namesake or len(namesakes) > 1):
            raise CourseError("more than one student has this name. Add --worksheet, which has their email addresses")
        is_known = len(namesakes) == 1 and not has_namesake
        student = namesakes[0] if is_known else self._add(name_key(name).replace(" ", "-")[:60] or "student", name)
        if email:
            student.email = email
            self.by_email[email] = student
        return str(student.id)

    def _add(self, wanted_id: str, name: str) -> Student:
        identifier, copies = wanted_id, 1
        while identifier in self.by_id:
            copies += 1
            identifier = f"{wanted_id}-{copies}"
        # Formgrader puts names into its pages unescaped.
        printable = re.sub(r'[<>"]', "", name).encode(errors="replace").decode()
        first, _, last = printable.strip().rpartition(" ")
        student = self.by_id[identifier] = Student(id=identifier, first_name=first or None, last_name=last)
        self.by_name[name_key(name)].append(student)
        self.session.add(student)
        return student
