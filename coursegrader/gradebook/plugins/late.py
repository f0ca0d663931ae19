"""The late penalty."""

import math

from nbgrader.plugins import LateSubmissionPlugin
from traitlets import Float


class LatePenalty(LateSubmissionPlugin):
    percent_per_day = Float(0, min=0, max=100, help="Share of the score lost per day begun.").tag(config=True)

    def late_submission_penalty(self, student_id: str, score: float, total_seconds_late: float) -> float | None:
        if not self.percent_per_day:
            return super().late_submission_penalty(student_id, score, total_seconds_late)
        days_begun = math.ceil(total_seconds_late / 86400)
        return round(score * self.percent_per_day / 100 * days_begun, 2)
