"""Grading a class. Submissions run side by side; the calling thread alone writes to the gradebook."""

import fnmatch
import os
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import ExitStack, closing
from dataclasses import dataclass, field, fields
from itertools import islice
from pathlib import Path

from nbgrader.api import Gradebook
from nbgrader.converters import Autograde
from nbgrader.utils import find_all_files
from sqlalchemy.exc import OperationalError
from tqdm import tqdm

from coursegrader.gradebook.deadlines import apply_late_penalties
from coursegrader.gradebook.masters import load_masters
from coursegrader.gradebook.opening import open_gradebook
from coursegrader.gradebook.register import ensure_registered
from coursegrader.gradebook.store import Store
from coursegrader.grading.submission import grade_submission
from coursegrader.model.assignment import Assignment, Graded
from coursegrader.model.course import Course
from coursegrader.model.errors import CourseError, Ungradable
from coursegrader.model.freshness import fingerprint, is_graded, mark_stale
from coursegrader.model.record import Record
from coursegrader.model.settings import Grading
from coursegrader.run.limits import Limits
from coursegrader.run.pool import Pool

IsDue = Callable[[Assignment, Path, Path], bool]
"""Whether to grade, given an assignment and a student's submitted and autograded folders."""


@dataclass
class Summary:
    assignment: str
    graded: int = 0
    skipped: int = 0
    repaired: list[str] = field(default_factory=list)
    stopped: list[str] = field(default_factory=list)
    failed: dict[str, str] = field(default_factory=dict)

    def lines(self) -> list[str]:
        lines = [f"{self.assignment}: {self.graded} graded, {self.skipped} skipped, {len(self.failed)} failed."]
        for label, students in (("Repaired", self.repaired), ("Code was stopped", self.stopped)):
            if students:
                more = f" and {len(students) - 8} more" if len(students) > 8 else ""
                lines.append(
                    f"{label}: {', '.join(sorted(students)[:8])}{more}. See `course report {self.assignment}`."
                )
        return lines + [f"Not graded, {student}: {cause}" for student, cause in sorted(self.failed.items())]


def is_ungraded(assignment: Assignment, submitted: Path, autograded: Path) -> bool:
    return not is_graded([master.name for master in assignment.masters], submitted, autograded)


def is_stale(assignment: Assignment, submitted: Path, autograded: Path) -> bool:
    """Also if the tests or the submitted files have changed in any way."""
    if is_ungraded(assignment, submitted, autograded):
        return True
    try:
        files = assignment.read(submitted)[0] | assignment.given_files
    except Ungradable:
        return True
    records = ((master, Record.load(autograded, master.name)) for master in assignment.masters)
    return any(not record or record.fingerprint != fingerprint(master.fingerprint, files) for master, record in records)


def grade_class(course: Course, name: str, students: list[str], is_due: IsDue, options: Autograde) -> Summary:
    settings = Grading(config=course.config)
    with course.locked(), ExitStack() as stack:
        # Started first, so that it loads its libraries while the masters load here.
        pool = stack.enter_context(closing(_start_pool(course, settings)))
        ensure_registered(course, name)
        gradebook = stack.enter_context(open_gradebook(course))
        assignment = _load_assignment(course, gradebook, name, settings, options)
        store = Store(course, gradebook, assignment, options.permissions)
        folders = {
            who: (course.folder("submitted", name, who), course.folder("autograded", name, who)) for who in students
        }
        due = [student for student in students if is_due(assignment, *folders[student])]
        summary = Summary(name, skipped=len(students) - len(due))

        def grade(student: str) -> Graded:
            if not options.create_student and student not in store.students:
                raise Ungradable("This student is not in the gradebook, and Autograde.create_student is off.")
            return grade_submission(assignment, folders[student][0], pool)

        threads = settings.workers or _cores() + 1
        workers = stack.enter_context(ThreadPoolExecutor(threads))
        stack.callback(pool.close)  # On Ctrl-C this ends the notebooks that the workers are waiting on.
        stack.callback(workers.shutdown, wait=False, cancel_futures=True)
        try:
            for student in due:
                mark_stale(folders[student][1])
            results = _as_finished(workers, grade, due, backlog=2 * threads)
            for student, result in tqdm(results, name, len(due), unit=" notebooks", leave=False, disable=None):
                _store(store, summary, student, result)
            apply_late_penalties(course, gradebook, name)
        except (OSError, OperationalError) as error:
            raise CourseError(
                f"Grading stopped after {summary.graded} of {len(due)} submissions: {getattr(error, 'orig', error)}. "
                "Nothing is lost. Put that right and run the command again to finish."
            ) from error
    return summary


def _store(store: Store, summary: Summary, student: str, result: Future[Graded]) -> None:
    try:
        graded = result.result()
    except Ungradable as problem:
        summary.failed[student] = str(problem)
    except (CourseError, OSError):
        raise
    except Exception as error:
        summary.failed[student] = f"The grader could not handle this submission: {error!r:.200}"
    else:
        store.save(student, graded)
        summary.graded += 1
        summary.repaired += [student] * any(record.repairs for record in graded.records.values())
        summary.stopped += [student] * any(record.stops for record in graded.records.values())
        return
    store.fail(student, summary.failed[student])


def _as_finished(
    workers: ThreadPoolExecutor, grade: Callable[[str], Graded], students: list[str], backlog: int
) -> Iterator[tuple[str, Future[Graded]]]:
    """Only a few results wait at any time, so memory does not grow with the class."""
    waiting, running = iter(students), dict[Future[Graded], str]()
    while True:
        running |= {workers.submit(grade, student): student for student in islice(waiting, backlog - len(running))}
        if not running:
            return
        for future in wait(running, return_when=FIRST_COMPLETED).done:
            yield running.pop(future), future


def _start_pool(course: Course, settings: Grading) -> Pool:
    limits = Limits(**{limit.name: getattr(settings, limit.name) for limit in fields(Limits)})
    private = [course.root, *(course.folder(step, ".") for step in ("source", "submitted", "autograded"))]
    return Pool(limits, course.root / "data", private)


def _load_assignment(
    course: Course, gradebook: Gradebook, name: str, limits: Grading, options: Autograde
) -> Assignment:
    masters = load_masters(course, gradebook, name)
    chosen = [master for master in masters if fnmatch.fnmatchcase(master.name, course.folders.notebook_id)]
    if not chosen:
        raise CourseError(f"{name} has no notebook {course.folders.notebook_id!r}.")
    source, ignore = course.folder("source", name), course.folders.ignore
    given = {Path(path).relative_to(source).as_posix() for path in find_all_files(str(source), [*ignore, "*.ipynb"])}
    files = {path: (source / path).read_bytes() for path in given - set(options.exclude_overwriting.get(name, []))}
    return Assignment(name, chosen, [master.name for master in masters], files, ignore, limits)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
