"""A list of submission times that an instructor has made."""

import csv
import re
from datetime import datetime, tzinfo
from pathlib import Path

from coursegrader.model.errors import CourseError
from coursegrader.model.time_text import read_time


def read_time_sheet(path: Path, zone: tzinfo) -> dict[str, datetime]:
    """Each row has a student's id and then a time. A heading and empty rows are passed over."""
    try:
        text = path.read_text("utf-8-sig")
    except UnicodeDecodeError as error:
        raise CourseError(f"{path.name} is not in UTF-8. Save it as CSV UTF-8.") from error
    delimiter = next((sign for sign in "\t;" if sign in text), ",")
    times: dict[str, datetime] = {}
    for number, row in enumerate(csv.reader(text.splitlines(), delimiter=delimiter), start=1):
        time = " ".join(row[1:]).strip()
        is_heading = not times and not re.search(r"\d", "".join(row))
        if is_heading or not "".join(row).strip():
            continue
        student = row[0].strip()
        try:
            moment = read_time(time, zone)
        except CourseError as problem:
            raise CourseError(f"{path.name}, row {number}: {problem}") from problem
        if times.setdefault(student, moment) != moment:
            raise CourseError(f"{path.name} gives two times for {student}.")
    if not times:
        raise CourseError(f"{path.name} has no row with a student's id and a time.")
    return times
