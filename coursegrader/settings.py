"""The settings that this course adds to `nbgrader_config.py`."""

import math

from nbgrader.plugins import LateSubmissionPlugin
from traitlets import Bool, Float, Integer, Unicode
from traitlets.config import Configurable


class Grading(Configurable):
    confine = Bool(True, help="Confine student code. If False, it can do all that you can.").tag(config=True)
    workers = Integer(0, min=0, help="Submissions run at once; 0 means one more than the cores.").tag(config=True)
    seconds = Float(30, min=0.1, help="Time that one cell, or one exercise's cases, may use.").tag(config=True)
    memory_mb = Integer(2048, min=16, help="Memory beyond that of the loaded libraries.").tag(config=True)
    files_mb = Integer(100, min=1, help="Size of the files that a notebook may write.").tag(config=True)
    files = Integer(2000, min=1, help="Files that a submission may hold, and may write.").tag(config=True)
    output_mb = Integer(50, min=1, help="Text that one cell or exercise may print.").tag(config=True)
    processes = Integer(0, min=0, help="Further processes that student code may start.").tag(config=True)
    submission_mb = Integer(50, min=1, help="Size of all the files in one submission.").tag(config=True)


class Deadlines(Configurable):
    timezone = Unicode("", help="An IANA name such as America/Chicago; empty for this computer's.").tag(config=True)


def days_begun(seconds: float) -> int:
    return math.ceil(seconds / 86400)


class LatePenalty(LateSubmissionPlugin):
    percent_per_day = Float(0, min=0, max=100, help="Share of the score lost per day begun.").tag(config=True)

    def late_submission_penalty(self, student_id: str, score: float, total_seconds_late: float) -> float | None:
        if not self.percent_per_day:
            return super().late_submission_penalty(student_id, score, total_seconds_late)
        return round(score * self.percent_per_day / 100 * days_begun(total_seconds_late), 2)
