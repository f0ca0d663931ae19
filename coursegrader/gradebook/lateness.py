"""How late each student is, and what it costs them."""

import logging
from datetime import datetime, timedelta, tzinfo

from dateutil import tz
from nbgrader.preprocessors import AssignLatePenalties

from coursegrader.model.adjustments import Adjustments
from coursegrader.model.course import Course
from coursegrader.model.origins import Origin
from coursegrader.model.standing import Standing
from coursegrader.model.times import course_zone, days_late, days_later

_DAY = 86400


def stamp_zones(course: Course) -> list[tzinfo]:
    """The zones whose abbreviations a `timestamp.txt` may use."""
    exchange = tz.gettz(course.config.Exchange.get("timezone", "UTC"))
    return [zone for zone in (exchange, course_zone(course)) if zone]


class Lateness:
    def __init__(
        self, course: Course, deadline: datetime | None, adjustments: Adjustments, origins: dict[str, Origin]
    ) -> None:
        self.deadline = deadline
        self.origins = origins
        self.adjustments = adjustments
        self.zone = course_zone(course)
        rule = AssignLatePenalties(config=course.config).plugin_class
        self.rule = rule(config=course.config, log=logging.getLogger(__name__))

    def due(self, student: str, extension: timedelta | None) -> datetime | None:
        """The latest of the deadlines that the work, or any of its authors, was given."""
        if self.deadline is None:
            return None
        days = max(self.adjustments.extensions.get(author, 0) for author in self._authors(student))
        extended = days_later(self.deadline, max(extension or timedelta(), timedelta(days=days)), self.zone)
        return max(extended, self.adjustments.own_deadlines.get(student, extended))

    def _authors(self, student: str) -> list[str]:
        origin = self.origins.get(student)
        return [student, *origin.members] if origin else [student]

    def _is_excused(self, student: str) -> bool:
        return any(author in self.adjustments.excused for author in self._authors(student))

    def is_flagged(self, standing: Standing) -> bool:
        """Whether Canvas or Moodle takes the work to be late."""
        origin, due = self.origins.get(standing.student), self.adjustments.own_deadlines.get(standing.student)
        if origin and origin.late:
            return True
        return bool(due and standing.submitted_at and standing.submitted_at > due)

    def possible_authors(self, student: str) -> list[str]:
        """Those with an extension or an excuse and no known work, if this work's author is not known."""
        origin = self.origins.get(student)
        if not (origin and origin.stands_in) or origin.members:
            return []
        placed = {author for known in self.origins for author in self._authors(known)}
        return sorted({*self.adjustments.extensions, *self.adjustments.excused} - placed)

    def could_cost(self, student: str) -> bool:
        """Whether a penalty is set that being late enough would bring."""
        if self._is_excused(student):
            return False
        return bool(self.rule.late_submission_penalty(student, 100.0, 365 * _DAY))

    def charge(self, standing: Standing, notebooks: list[str]) -> None:
        """The penalty is a share of the score as it stands, manual marks included."""
        standing.is_excused = self._is_excused(standing.student)
        if not (standing.due and standing.submitted_at and standing.submitted_at > standing.due):
            return
        standing.seconds_late = (standing.submitted_at - standing.due).total_seconds()
        standing.days_late = days_late(standing.due, standing.submitted_at, self.zone)
        if standing.is_excused:
            return
        # nbgrader's rules count days of 24 hours, so the seconds are kept within the calendar day that was reached.
        seconds = min(standing.seconds_late, standing.days_late * _DAY)
        if seconds <= (standing.days_late - 1) * _DAY:
            seconds = (standing.days_late - 1) * _DAY + 1
        for notebook in notebooks:
            score = standing.raw_score_of(notebook)
            penalty = self.rule.late_submission_penalty(standing.student, score, seconds) or 0.0
            standing.penalties[notebook] = max(min(penalty, score), 0.0)
