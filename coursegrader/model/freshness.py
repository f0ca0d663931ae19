"""Whether a student's autograded folder still stands for all that its points depend on."""

from functools import cached_property
from pathlib import Path

from traitlets.config import Config

from coursegrader.model import settings
from coursegrader.model.course import Course
from coursegrader.model.digest import Digest, Files, digest_of
from coursegrader.model.record import SUFFIX, Basis, Record

STALE_MARK = ".regrade"
"""A file in an autograded folder whose results are due to be replaced."""

# The time is read afresh whenever a penalty is worked out, so a new one needs no new run.
_NOT_WORK = ("timestamp.txt", "submission_secret.txt", STALE_MARK, f"*{SUFFIX}")


class Dependencies:
    """What an assignment's points depend on, as it is now. `tests` has a digest for each notebook."""

    def __init__(self, course: Course, assignment: str, tests: dict[str, str], config: Config) -> None:
        self.course = course
        self.assignment = assignment
        self.tests = tests
        self.most_bytes = settings.Grading(config=config).submission_mb * 1e6
        self.limits = _settings_digest(config, assignment)

    @cached_property
    def _course_files(self) -> Files:
        paths = {path.name: path for path in self.course.shared}
        source = self.course.folder("source", self.assignment)
        for path in source.glob("*"):
            # Of a graded notebook only the tests count, so that running it or rewording its text changes nothing.
            if path.suffix != ".ipynb" or b'"grade_id"' not in path.read_bytes():
                paths[f"source/{path.name}"] = path
        return Files(paths, self.course.folders.ignore, follow_links=True)

    def _work(self, student: str) -> Files:
        folder = self.course.folder("submitted", self.assignment, student)
        return Files({"": folder}, [*self.course.folders.ignore, *_NOT_WORK], follow_links=False)

    def bases(self, student: str) -> dict[str, Basis]:
        """For each notebook. Taken before grading starts, so that a change during it leaves the result stale."""
        files = self._work(student)
        work = files.digest if files.size <= self.most_bytes else Digest("", "")
        course_files = self._course_files.digest
        return {name: Basis(work, tests, self.limits, course_files) for name, tests in self.tests.items()}

    def change(self, student: str, records: dict[str, Record]) -> str:
        """Why these records of a student's notebooks must be made anew. It is empty if they stand."""
        work = self._work(student)
        for notebook in self.tests:
            record = records.get(notebook)
            if record is None:
                return "It has not been graded yet."
            if record.basis is None:
                return "It was graded by an earlier release."
            if work.size > self.most_bytes or not work.match(record.basis.work):
                return "The submitted files have changed since it was graded."
            if record.basis.tests != self.tests[notebook]:
                return "The tests or their points have changed since it was graded."
            if record.basis.limits != self.limits:
                return "The grading settings have changed since it was graded."
            if not self._course_files.match(record.basis.course_files):
                return "The course's data or code has changed since it was graded."
        if (self.course.folder("autograded", self.assignment, student) / STALE_MARK).exists():
            return "It is due to be graded again."
        return ""


def _settings_digest(config: Config, assignment: str) -> str:
    limits = settings.Grading(config=config).trait_values(config=True)
    del limits["workers"], limits["fork"]
    limits["processes"] = config.Grading.get("processes")  # Its default differs from one computer to another.
    others = [
        settings.Course(config=config).preload,
        sorted(config.IgnorePattern.items()),
        config.Autograde.get("exclude_overwriting", {}).get(assignment),
    ]
    return digest_of((sorted(limits.items()), others))


def failure_note(autograded: Path) -> Path:
    """The file that says why a submission could not be graded. It stands in for the autograded folder."""
    return autograded.with_name(f"{autograded.name}.failed.txt")


def mark_stale(autograded: Path) -> None:
    failure_note(autograded).unlink(missing_ok=True)
    if autograded.is_dir():
        (autograded / STALE_MARK).touch()
