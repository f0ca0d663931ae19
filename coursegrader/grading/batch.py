"""Grading a class. Submissions run side by side; the calling thread alone writes to the gradebook."""

import atexit
import errno
import gc
import tempfile
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from itertools import islice

from tqdm import tqdm

from coursegrader.gradebook.due import find_due, open_store
from coursegrader.gradebook.store import Store
from coursegrader.grading.submission import Grader
from coursegrader.model.assignment import Graded
from coursegrader.model.course import Course
from coursegrader.model.errors import CourseError, Ungradable
from coursegrader.model.settings import Grading
from coursegrader.run.limits import cores
from coursegrader.run.pool import Pool
from coursegrader.run.probe import prove


@dataclass
class Summary:
    assignment: str
    graded: int = 0
    skipped: int = 0
    repaired: list[str] = field(default_factory=list)
    stopped: list[str] = field(default_factory=list)
    held: dict[str, list[str]] = field(default_factory=dict)
    failed: dict[str, str] = field(default_factory=dict)

    def count(self, student: str, graded: Graded) -> None:
        self.graded += 1
        records = graded.records.values()
        if any(record.repairs for record in records):
            self.repaired.append(student)
        if any(record.stops for record in records):
            self.stopped.append(student)
        if holds := [hold for record in records for hold in record.holds]:
            self.held[student] = holds

    def lines(self) -> list[str]:
        lines = [f"{self.assignment}: {self.graded} graded, {self.skipped} skipped, {len(self.failed)} failed."]
        for label, students in (("Repaired", self.repaired), ("Code was stopped", self.stopped)):
            if students:
                more = f" and {len(students) - 8} more" if len(students) > 8 else ""
                lines.append(
                    f"{label}: {', '.join(sorted(students)[:8])}{more}. See `course report {self.assignment}`."
                )
        return lines + [f"Not graded, {student}: {cause}" for student, cause in sorted(self.failed.items())]


def grade_class(course: Course, name: str, students: list[str], force: bool = False) -> Summary:
    with course.locked():
        due = find_due(course, name, students, force)
        summary = Summary(name, skipped=len(students) - len(due))
        if not due:
            return summary
        atexit.register(gc.freeze)  # Python's last collection of the libraries' objects takes a third of a second.
        try:
            _grade_due(course, name, due, summary)
        except OSError as error:
            remedy = "Put that right"
            if error.errno == errno.ENOSPC:
                remedy = f"Make room for the course and in {tempfile.gettempdir()} (TMPDIR names another folder),"
            raise CourseError(
                f"Grading stopped after {summary.graded} of {len(due)} submissions: {error}. "
                f"Nothing is lost. {remedy} and run the command again to finish."
            ) from error
    return summary


def _grade_due(course: Course, name: str, due: list[str], summary: Summary) -> None:
    settings = Grading(config=course.config)
    with ExitStack() as stack:
        # Started first, so that it loads its libraries while the masters load here.
        pool = stack.enter_context(closing(Pool(course, name, settings)))
        gc.freeze()  # Each full collection would go through all of nbgrader's objects, and hold up every thread.
        stack.callback(gc.unfreeze)
        store = stack.enter_context(open_store(course, name, due))
        grader = Grader(store.assignment, pool)
        prove(pool, course.state)

        def grade(student: str) -> Graded:
            store.admit(student)
            return grader.grade(grader.read(course.folder("submitted", name, student)))

        threads = settings.workers or cores() + 2
        workers = stack.enter_context(ThreadPoolExecutor(threads))
        stack.callback(pool.close)  # On Ctrl-C this ends the notebooks that the workers are waiting on.
        stack.callback(workers.shutdown, wait=False, cancel_futures=True)
        results = _as_finished(workers, grade, due, backlog=2 * threads)
        for student, result in tqdm(results, name, len(due), unit=" notebooks", leave=False, disable=None):
            _store(store, summary, student, result)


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
        summary.count(student, graded)
        return
    store.fail(student, summary.failed[student])


def _as_finished(
    workers: ThreadPoolExecutor, grade: Callable[[str], Graded], students: list[str], backlog: int
) -> Iterator[tuple[str, Future[Graded]]]:
    """Only a few results wait at any time, so memory does not grow with the class."""
    waiting = iter(students)
    running: dict[Future[Graded], str] = {}
    while True:
        for student in islice(waiting, backlog - len(running)):
            running[workers.submit(grade, student)] = student
        if not running:
            return
        for future in wait(running, return_when=FIRST_COMPLETED).done:
            yield running.pop(future), future
