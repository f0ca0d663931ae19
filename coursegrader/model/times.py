"""The gradebook holds UTC; people type and read the course's time."""

import math
import warnings
from datetime import UTC, datetime, tzinfo
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from dateutil import parser, tz

from coursegrader.model.course import Course
from coursegrader.model.errors import CourseError
from coursegrader.model.settings import Deadlines

_END_OF_DAY = datetime(1, 1, 1, 23, 59, 59)


def course_zone(course: Course) -> tzinfo:
    name = Deadlines(config=course.config).timezone
    return _zone(name) if name else tz.tzlocal()


def _zone(name: str) -> ZoneInfo:
    try:
        return ZoneInfo(name)
    except (ZoneInfoNotFoundError, ValueError, OSError) as error:
        raise CourseError(f"{name!r} is not a time zone. Use a name such as America/Chicago.") from error


def read_time(text: str, zone: tzinfo) -> datetime:
    """A time as people write it, in naive UTC. A date alone means the end of that day."""
    rest, _, last = text.strip().rpartition(" ")
    if "/" in last and last[0].isalpha():
        text, zone = rest, _zone(last)
    try:
        with warnings.catch_warnings(action="error"):  # dateutil only warns of a zone that it does not know.
            moment = parser.parse(text, default=datetime(1, 1, 1)) if ":" in text or "m" in text[-2:].lower() else None
            moment = moment or parser.parse(text, default=_END_OF_DAY)
            day_first = parser.parse(text, default=moment, dayfirst=True)
    except (ValueError, OverflowError, Warning) as error:
        raise CourseError(f"{text!r} is not a time. Write it as 2027-02-24 18:00.") from error
    if moment.year == 1 or (day_first != moment and not text.strip()[:4].isdigit()):
        raise CourseError(f"{text!r} could be more than one date. Write it as 2027-02-24 18:00.")
    return (moment if moment.tzinfo else moment.replace(tzinfo=zone)).astimezone(UTC).replace(tzinfo=None)


def show_time(moment: datetime, zone: tzinfo) -> str:
    return moment.replace(tzinfo=UTC).astimezone(zone).strftime("%A %Y-%m-%d %H:%M %Z (UTC%z)")


def days_begun(seconds: float) -> int:
    return math.ceil(seconds / 86400)
