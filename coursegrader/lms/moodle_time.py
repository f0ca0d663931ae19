"""The times in a Moodle worksheet, which are written out in the site's language."""

import re
import unicodedata
from datetime import datetime, tzinfo
from functools import cache

from babel.dates import get_month_names

from coursegrader.model.errors import CourseError
from coursegrader.model.time_text import read_time

_LANGUAGES = ("en", "de", "es", "fr", "it", "nl", "pt", "ca", "sv", "da", "nb", "fi", "pl", "cs", "tr", "ru")
_CLOCK = r"(?P<hour>\d{1,2})[:.](?P<minute>\d\d)(?P<second>:\d\d)?"
_TIME = re.compile(rf"(?P<date>.*\d{{4}}.*?)(?<![\d.:]){_CLOCK} ?(?:(?P<half>[ap])\.? ?m\.?|uhr|h)?")


def looks_like_time(text: str) -> bool:
    return bool(re.search(r"\d{4}", text) and re.search(_CLOCK, text))


def moodle_time(text: str, zone: tzinfo) -> datetime:
    """Words after the clock that are not understood may mean afternoon, so they are refused."""
    found = _TIME.fullmatch(unicodedata.normalize("NFKC", text).casefold().strip())
    if not found:
        raise CourseError(f"{text!r} is not a time that can be read. Download the worksheet in English.")
    clock = f"{found['hour']}:{found['minute']}{found['second'] or ''}"
    if found["half"]:
        clock += f" {found['half']}m"
    return read_time(f"{_date(found['date'])} {clock}", zone)


def _date(text: str) -> str:
    months = [_months()[word] for word in re.findall(r"[^\W\d]+", text) if word in _months()]
    numbers = sorted(re.findall(r"\d+", text), key=len)
    if len(months) != 1 or len(numbers) != 2:
        return text.strip(" ,t")  # As a spreadsheet rewrote it.
    day, year = numbers
    return f"{year}-{months[0]:02}-{int(day):02}"


@cache
def _months() -> dict[str, int]:
    months = {}
    for language in _LANGUAGES:
        for context in ("format", "stand-alone"):
            for month, name in get_month_names(context=context, locale=language).items():
                months[re.findall(r"\w+", name.casefold())[-1]] = month
    return months
