"""Reading a time from text. Every word must be understood, and only one reading be possible, or it is refused."""

import calendar
import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from coursegrader.model.errors import CourseError

_MONTHS = tuple(calendar.month_name[1:])
_WEEKDAYS = tuple(calendar.day_name)
_FILLERS = ("at", "on", "of", "the", "st", "nd", "rd", "th")
_CLOCK = re.compile(
    r"""(?<![\d:.+-]) (?=\d\d?(?::\d\d|\s*[ap]\.?m))
        (?P<hour>\d\d?) (?::(?P<minute>\d\d) (?::(?P<second>\d\d) (?:\.(?P<fraction>\d{1,6}))?)?)? (?![\d:])
        (?:\s*(?P<half>[ap])\.?m\b\.?)?""",
    re.IGNORECASE | re.VERBOSE,
)
_OFFSET = re.compile(r"(?<![^\s(])(?:UTC|GMT)?([+-])(\d\d?)(?::?([0-5]\d))?(?![^\s)])", re.IGNORECASE)
_ZONE_NAME = re.compile(r"\b[A-Za-z]{4,}/[A-Za-z][\w/+-]*")
_UTC_NAMES = ("UTC", "GMT", "Z")


class UnknownAbbreviation(CourseError):
    """A time is in a zone such as CST, which could be Chicago's, Cuba's or China's."""


@dataclass
class _Written:
    clock: datetime
    zone: tzinfo | None
    abbreviation: str


def named_zone(name: str) -> ZoneInfo:
    try:
        return ZoneInfo(name)
    except (ZoneInfoNotFoundError, ValueError, OSError) as error:
        raise CourseError(f"{name!r} is not a time zone. Use a name such as America/Chicago.") from error


def read_time(text: str, zone: tzinfo) -> datetime:
    """A time as people write it, in naive UTC. A date alone means the end of that day."""
    return _in_utc(text, _parse(text), zone, [zone])


def read_stamp(text: str, zones: Iterable[tzinfo]) -> datetime:
    """A time as nbgrader's exchange writes it: in UTC, unless it names the time of one of these zones."""
    written = _parse(text)
    candidates = list(zones)
    if written.abbreviation:
        with suppress(CourseError):
            candidates.append(named_zone(written.abbreviation))
    return _in_utc(text, written, UTC, candidates)


def _in_utc(text: str, written: _Written, default: tzinfo, abbreviated: list[tzinfo]) -> datetime:
    if written.zone:
        moments = _moments(written.clock, written.zone)
    elif written.abbreviation:
        readings = [moment for zone in abbreviated for moment in _moments(written.clock, zone)]
        moments = [moment for moment in readings if moment.tzname() == written.abbreviation][:1]
        if not moments:
            raise UnknownAbbreviation(
                f"{written.abbreviation} is not the course's time on that day. "
                "Leave it out, or write a zone such as America/Chicago or UTC-6."
            )
    else:
        moments = _moments(written.clock, default)
    in_utc = {moment.astimezone(UTC).replace(tzinfo=None) for moment in moments}
    if len(in_utc) != 1:
        raise CourseError(f"The clocks change at {text!r}, so it is not one moment. Add an offset such as UTC-6.")
    return in_utc.pop()


def _moments(clock: datetime, zone: tzinfo) -> list[datetime]:
    """When a zone's clocks show this time. That is never, or twice, where they change."""
    both = [clock.replace(tzinfo=zone, fold=fold) for fold in (0, 1)]
    return [moment for moment in both if moment.astimezone(UTC).astimezone(zone).replace(tzinfo=None) == clock]


def _parse(text: str) -> _Written:
    rest = unicodedata.normalize("NFKC", text).replace("−", "-")
    rest = re.sub(r"(?<=\d)T(?=\d)", " ", rest)
    rest = re.sub(r"\b(12 ?)?noon\b", "12:00", rest, flags=re.IGNORECASE)
    try:
        clock, rest = _take_clock(rest)
        zone, rest = _take_zone(rest)
        words = re.findall(r"\d+|[^\W\d]+|[^\w\s,./()-]", rest)
        abbreviation = ""
        if words and re.fullmatch(r"Z|[A-Z]{1,3}T|UTC|GMT|MSK", words[-1].upper()) and not _is_date_word(words[-1]):
            abbreviation = words.pop().upper()
        if abbreviation in _UTC_NAMES:
            if zone and zone != UTC:
                raise ValueError("two zones")
            zone = UTC
        return _Written(datetime.combine(_date(words), clock), zone, abbreviation)
    except (ValueError, OverflowError) as error:
        raise CourseError(f"{text!r} is not a time that can be read in one way. Write 2027-02-24 18:00.") from error


def _take_clock(text: str) -> tuple[time, str]:
    found = _CLOCK.search(text)
    if not found:
        return time(23, 59, 59), text
    hour = int(found["hour"])
    if found["half"]:
        if not 1 <= hour <= 12:
            raise ValueError("not an hour of the morning or afternoon")
        hour %= 12
        if found["half"].lower() == "p":
            hour += 12
    microseconds = int((found["fraction"] or "").ljust(6, "0"))
    clock = time(hour, int(found["minute"] or 0), int(found["second"] or 0), microseconds)
    return clock, _without(text, found)


def _take_zone(text: str) -> tuple[tzinfo | None, str]:
    if found := _ZONE_NAME.search(text):
        return named_zone(found[0]), _without(text, found)
    text = re.sub(r"\b(UTC|GMT)\s*([+-])\s*", r"\1\2", text, flags=re.IGNORECASE)
    if found := _OFFSET.search(text):
        offset = timedelta(hours=int(found[2]), minutes=int(found[3] or 0))
        if offset > timedelta(hours=14):
            raise ValueError("no zone is that far from UTC")
        return timezone(-offset if found[1] == "-" else offset), _without(text, found)
    return None, text


def _without(text: str, found: re.Match[str]) -> str:
    return f"{text[: found.start()]} {text[found.end() :]}"


def _position(word: str, names: tuple[str, ...]) -> int | None:
    for position, name in enumerate(names, start=1):
        if len(word) >= 3 and name.lower().startswith(word.lower()):
            return position
    return None


def _is_date_word(word: str) -> bool:
    return word.lower() in _FILLERS or _position(word, _MONTHS + _WEEKDAYS) is not None


def _date(words: list[str]) -> date:
    numbers = [word for word in words if word.isdecimal()]
    if not all(word.isdecimal() or _is_date_word(word) for word in words):
        raise ValueError("an unknown word")
    months = [month for word in words if (month := _position(word, _MONTHS))]
    (year,) = [number for number in numbers if len(number) == 4]
    if not 1970 < int(year) < 3000:
        raise ValueError("not a year")
    others = [int(number) for number in numbers if number != year]
    if months:
        (month,), (day,) = months, others
    elif numbers[0] == year:
        month, day = others
    else:
        month, day = sorted(others)
        if month != day and day <= 12:
            raise ValueError("day and month could be either way round")
    result = date(int(year), month, day)
    if any(_position(word, _WEEKDAYS) not in (None, result.isoweekday()) for word in words):
        raise ValueError("the weekday is another")
    return result
