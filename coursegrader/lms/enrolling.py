"""`course roster`: the class, from a sheet."""

from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from coursegrader.gradebook.roster import name_key, open_roster
from coursegrader.lms.sheets import is_readable
from coursegrader.lms.systems import read_sheet
from coursegrader.model.course import Course
from coursegrader.model.errors import CourseError
from coursegrader.model.origins import stand_ins


@dataclass
class Enrolled:
    unchanged: int = 0
    added: list[str] = field(default_factory=list)
    updated: list[str] = field(default_factory=list)
    absent: list[str] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)


def read_roster(course: Course, path: Path) -> Enrolled:
    """Add and rename students. Nobody is removed, and no id changes."""
    lms, sheet = read_sheet(path)
    people = [person for person in lms.people(sheet) if person.identity.name and not person.is_placeholder]
    if not people:
        raise CourseError(f"{path.name} names no student. A worksheet under blind marking has no names.")
    for person in people:
        if not is_readable(person.identity.name + person.identity.email):
            raise CourseError(f"{path.name} is not UTF-8, so {person.label} cannot be read. Save it as CSV UTF-8.")
    names = Counter(name_key(person.identity.name) for person in people)
    enrolled = Enrolled()
    with course.locked(), open_roster(course) as roster:
        before = {student: roster.identity(student) for student in roster.students}
        listed = stand_ins(course)
        for person in people:
            try:
                student = roster.enrol(person.identity, names[name_key(person.identity.name)] > 1)
            except CourseError as problem:
                enrolled.problems.append(f"{person.label} was not added: {problem}.")
                continue
            roster.rename(student, person.identity)
            listed.add(student)
            label = f"{person.identity.name} ({student})"
            if student not in before:
                enrolled.added.append(label)
            elif before[student] != roster.identity(student):
                enrolled.updated.append(label)
            else:
                enrolled.unchanged += 1
    enrolled.absent = [f"{who.name} ({student})".strip() for student, who in before.items() if student not in listed]
    return enrolled
