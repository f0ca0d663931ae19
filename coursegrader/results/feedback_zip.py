"""Feedback on its way back to Canvas or Moodle."""

from dataclasses import dataclass, field
from pathlib import Path

from coursegrader.gradebook.standings import read_standings
from coursegrader.lms.attachments import zipped
from coursegrader.lms.sheets import write_output
from coursegrader.lms.systems import SYSTEMS
from coursegrader.model.course import Course
from coursegrader.model.errors import CourseError
from coursegrader.model.origins import load_origins
from coursegrader.results.feedback import FeedbackWriter, has_feedback


@dataclass
class Zipped:
    count: int = 0
    left_out: list[str] = field(default_factory=list)
    advice: set[str] = field(default_factory=set)


def zip_feedback(course: Course, assignment: str, target: Path) -> Zipped:
    """Each file is named after the student's upload, which is how the LMS finds the student."""
    origins = load_origins(course, assignment)
    if not origins:
        raise CourseError(f"{assignment} was not imported from Canvas or Moodle. Use `nbgrader release_feedback`.")
    writer = FeedbackWriter(course, read_standings(course, assignment))
    result = Zipped()
    files: dict[str, bytes] = {}
    for standing in filter(has_feedback, writer.standings.students.values()):
        origin = origins.get(standing.student)
        if origin is None:
            result.left_out.append(f"{standing.label}: not imported.")
            continue
        lms = SYSTEMS[origin.lms]
        try:
            files |= lms.feedback_files(origin, writer.feedback(standing))
        except CourseError as problem:
            result.left_out.append(f"{standing.label}: {problem}.")
            continue
        result.count += 1
        result.advice.add(lms.feedback_advice)
    write_output(target, zipped(files))
    return result
