"""The times in a Moodle worksheet, which are written out in the site's language."""

import re
from datetime import datetime, tzinfo
from functools import cache

from babel.dates import get_month_names

from coursegrader.model.times import read_time

_MOODLE_LANGUAGES = ("en", "de", "es", "fr", "it", "nl", "pt", "ca", "sv", "da", "nb", "fi", "pl", "cs", "tr", "ru")
_WRITTEN_DATE = re.compile(r"(\d{1,2})\.? (?:de )?([^\W\d]+) (?:de )?(\d{4})\D+(\d{1,2}:\d{2}(?: ?[AaPp][Mm])?)")


def moodle_time(text: str, zone: tzinfo) -> datetime:
    if (match := _WRITTEN_DATE.search(text)) and (month := _months().get(match[2].casefold())):
        text = f"{match[3]}-{month:02}-{int(match[1]):02} {match[4]}"
    return read_time(text, zone)


@cache
def _months() -> dict[str, int]:
    names = (get_month_names(locale=language) for language in _MOODLE_LANGUAGES)
    return {name.casefold().split()[-1]: month for months in names for month, name in months.items()}
