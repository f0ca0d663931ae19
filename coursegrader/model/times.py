"""The gradebook holds UTC; people type and read the course's time, and count its calendar days."""

from datetime import UTC, datetime, timedelta, tzinfo

from dateutil import tz

from coursegrader.model.course import Course
from coursegrader.model.settings import Deadlines
from coursegrader.model.time_text import named_zone


def course_zone(course: Course) -> tzinfo:
    name = Deadlines(config=course.config).timezone
    return named_zone(name) if name else tz.tzlocal()


def show_time(moment: datetime, zone: tzinfo) -> str:
    local = moment.replace(tzinfo=UTC).astimezone(zone)
    abbreviation = f"{local:%Z} " if f"{local:%Z}".isalpha() else ""
    return f"{local:%A %Y-%m-%d %H:%M} {abbreviation}(UTC{local:%z})"


def _on_the_clock(moment: datetime, zone: tzinfo) -> datetime:
    return moment.replace(tzinfo=UTC).astimezone(zone).replace(tzinfo=None)


def days_later(moment: datetime, days: timedelta, zone: tzinfo) -> datetime:
    """Whole days keep the time of day, also when the clocks change in between. Any remainder is hours."""
    if not days.days:
        return moment + days
    whole = timedelta(days=days.days)
    later = (_on_the_clock(moment, zone) + whole).replace(tzinfo=zone)
    return later.astimezone(UTC).replace(tzinfo=None) + (days - whole)


def days_late(due: datetime, moment: datetime, zone: tzinfo) -> int:
    """The calendar days begun since `due`: the shortest extension in whole days that would have been enough."""
    days = max((moment - due).days - 1, 0)
    while days_later(due, timedelta(days=days), zone) < moment:
        days += 1
    return days
