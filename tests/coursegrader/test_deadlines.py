from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from coursegrader.model.errors import CourseError
from coursegrader.model.time_text import read_time
from tests.classroom import Classroom, notebook

CHICAGO = ZoneInfo("America/Chicago")


@pytest.mark.parametrize(
    ("text", "utc"),
    [
        ("2027-02-03 18:00", "2027-02-04 00:00"),
        ("2027-07-03 18:00", "2027-07-03 23:00"),
        ("2027-02-03", "2027-02-04 05:59:59"),
        ("3 Feb 2027 6pm", "2027-02-04 00:00"),
        ("24/02/2027 18:00", "2027-02-25 00:00"),
        ("2027-02-03 18:00 -0500", "2027-02-03 23:00"),
        ("2027-02-03 18:00 UTC", "2027-02-03 18:00"),
        ("2027-02-03 18:00 Europe/Paris", "2027-02-03 17:00"),
    ],
)
def test_a_time_is_read_in_the_courses_zone_unless_it_names_one(text, utc):
    assert read_time(text, CHICAGO) == datetime.fromisoformat(utc)


@pytest.mark.parametrize(
    "text", ["03/02/2027 18:00", "18:00", "2027-02-03 18:00 ETS", "2027-02-03 18:00 Europe/Pari", ""]
)
def test_an_ambiguous_time_or_a_misspelt_zone_is_refused(text):
    with pytest.raises(CourseError):
        read_time(text, CHICAGO)


def test_the_penalty_counts_manual_marks_and_extensions(tmp_path):
    room = Classroom(tmp_path, "c.Deadlines.timezone = 'America/Chicago'", "c.LatePenalty.percent_per_day = 10")
    assert "Wednesday 2027-02-03 18:00 CST" in room.run("course", "deadline", "ps3", "2027-02-03 18:00")
    for student in ("late", "extended", "untimed"):
        time = None if student == "untimed" else "2027-02-05 00:00:01 UTC"
        room.submit(student, notebook(interpretation="It drifts."), time=time)
    room.run("course", "extend", "ps3", "extended", "--days", "2")
    assert "no student" in room.run("course", "extend", "ps3", "extnded", "--days", "2", status=1)
    room.run("course", "handed-in", "ps3", "untimed", "2027-02-03 18:01")
    room.run("nbgrader", "autograde", "ps3")
    room.mark("late", 10)
    assert {who: row["score"] for who, row in room.exported().items()} == {
        "late": "80.0",
        "extended": "90.0",
        "untimed": "81.0",
    }
