"""Which submissions are due to be graded."""

import fnmatch
from collections.abc import Iterator
from contextlib import contextmanager

from nbgrader.api import SubmittedAssignment
from sqlalchemy import select

from coursegrader.gradebook.assignments import load_assignment
from coursegrader.gradebook.cells import (
    find_assignment,
    is_noted_as_generated,
    is_source_ahead,
    note_as_generated,
    recorded_cells,
)
from coursegrader.gradebook.deadlines import settle
from coursegrader.gradebook.opening import open_course, open_gradebook
from coursegrader.gradebook.register import ensure_registered, register
from coursegrader.gradebook.store import Store
from coursegrader.model.adjustments import load_adjustments
from coursegrader.model.course import Course
from coursegrader.model.errors import CourseError
from coursegrader.model.freshness import Dependencies, mark_stale
from coursegrader.model.record import held_result, load_records


def take_up_edits(course: Course, name: str) -> bool:
    """Bring the gradebook's tests in step with `source/`, which takes a second. False means that they were."""
    with open_gradebook(course) as gradebook:
        known = find_assignment(gradebook, name)
        if known and is_noted_as_generated(course, name, recorded_cells(known)):
            return False
    register(course, name)
    with open_gradebook(course) as gradebook:
        note_as_generated(course, name, recorded_cells(gradebook.find_assignment(name)))
    return True


def has_ungenerated_edits(course: Course, name: str) -> bool:
    with open_gradebook(course) as gradebook:
        known = find_assignment(gradebook, name)
        return bool(known and is_source_ahead(course, name, recorded_cells(known)))


def find_due(course: Course, name: str, students: list[str], force: bool) -> list[str]:
    """Those without a result, with a stale one, or with one on hold, whose cause may have been put right."""
    if force or not any(course.folder("autograded", name, student).exists() for student in students):
        return students
    ensure_registered(course, name)
    with open_gradebook(course) as gradebook:
        known = gradebook.find_assignment(name)
        dependencies = _dependencies(course, name, recorded_cells(known).digests())
        submissions = select(SubmittedAssignment.student_id).where(SubmittedAssignment.assignment_id == known.id)
        in_gradebook = set(gradebook.db.scalars(submissions))
    accepted = load_adjustments(course, name).accepted
    due = []
    for student in students:
        folder = course.folder("autograded", name, student)
        records = load_records(folder, dependencies.tests)
        held = held_result(records.values())
        is_held = held and held != accepted.get(student)
        if is_held or student not in in_gradebook or dependencies.change(student, records):
            due.append(student)
    return due


@contextmanager
def open_store(course: Course, name: str, due: list[str]) -> Iterator[Store]:
    """Where these students' new results go. Until each has one, their old one is stale."""
    ensure_registered(course, name)
    with open_gradebook(course) as gradebook:
        dependencies = _dependencies(course, name, recorded_cells(gradebook.find_assignment(name)).digests())
        assignment = load_assignment(course, gradebook, name)
        bases = {student: dependencies.bases(student) for student in due}
        store = Store(course, gradebook, assignment, bases)
        for student in due:
            mark_stale(course.folder("autograded", name, student))
        yield store
    settle(course, name)


def _dependencies(course: Course, name: str, tests: dict[str, str]) -> Dependencies:
    chosen = course.folders.notebook_id
    tests = {notebook: digest for notebook, digest in tests.items() if fnmatch.fnmatchcase(notebook, chosen)}
    if not tests:
        raise CourseError(f"{name} has no notebook {chosen!r}.")
    config = course.config
    # A limit on nbgrader's command line is a choice for one run. The result stands until the course's own changes.
    command_line = getattr(course.folders.parent, "cli_config", {})
    if "Grading" in command_line or "Execute" in command_line:
        config = open_course(course.root).config
    return Dependencies(course, name, tests, config)
