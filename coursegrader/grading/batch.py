"""Grading a class. Submissions run side by side; the calling thread alone writes to the gradebook."""

import os
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import ExitStack, closing
from dataclasses import dataclass, field, fields
from itertools import islice

from tqdm import tqdm

from coursegrader.gradebook.due import find_due, open_store
from coursegrader.gradebook.store import Store
from coursegrader.grading.submission import grade_submission
from coursegrader.model.assignment import Graded
from coursegrader.model.course import Course
from coursegrader.model.errors import CourseError, Ungradable
from coursegrader.model.settings import Grading
from coursegrader.run.limits import Limits
from coursegrader.run.pool import Pool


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


def grade_class(course: Course, name: str, students: list[str], force: bool = False) -> Summary:
    settings = Grading(config=course.config)
    with course.locked(), ExitStack() as stack:
        due = find_due(course, name, students, force)
        summary = Summary(name, skipped=len(students) - len(due))
        if not due:
            return summary
        # Started first, so that it loads its libraries while the masters load here.
        pool = stack.enter_context(closing(_start_pool(course, settings)))
        store = stack.enter_context(open_store(course, name, due))

        def grade(student: str) -> Graded:
            store.admit(student)
            return grade_submission(store.assignment, course.folder("submitted", name, student), pool)

        threads = settings.workers or _cores() + 1
        workers = stack.enter_context(ThreadPoolExecutor(threads))
        stack.callback(pool.close)  # On Ctrl-C this ends the notebooks that the workers are waiting on.
        stack.callback(workers.shutdown, wait=False, cancel_futures=True)
        try:
            results = _as_finished(workers, grade, due, backlog=2 * threads)
            for student, result in tqdm(results, name, len(due), unit=" notebooks", leave=False, disable=None):
                _store(store, summary, student, result)
        except OSError as error:
            raise CourseError(
                f"Grading stopped after {summary.graded} of {len(due)} submissions: {error}. "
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


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
