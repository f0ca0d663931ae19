from datetime import UTC, datetime
from zipfile import ZipFile
from zoneinfo import ZoneInfo

import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

from coursegrader.cli import course
from coursegrader.model.errors import CourseError
from coursegrader.model.time_text import read_stamp, read_time
from coursegrader.model.times import days_late, show_time
from tests.classroom import Classroom, notebook
from tests.coursegrader.grading.tiny_course import TinyCourse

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
        ("2027-02-24 18:00 UTC-6", "2027-02-25 00:00"),
        ("2027-02-24 18:00 gmt + 5:30", "2027-02-24 12:30"),
        ("2027-02-24T18:00:30-06:00", "2027-02-25 00:00:30"),
        ("2027-02-24T18:00Z", "2027-02-24 18:00"),
        ("2027-02-24 UTC-06:00", "2027-02-25 05:59:59"),
        ("6pm 24 Feb 2027", "2027-02-25 00:00"),
        ("Wed, February 24th, 2027 at 11:30\u202fp.m.", "2027-02-25 05:30"),
        ("24-Feb-2027 12:05 AM", "2027-02-24 06:05"),
        ("noon on 24.2.2027", "2027-02-24 18:00"),
        ("Sept 3 2027", "2027-09-04 04:59:59"),
        ("2027-02-24 18:00 CST", "2027-02-25 00:00"),
        ("2027-11-07 01:30 CDT", "2027-11-07 06:30"),
        ("2027-11-07 01:30 CST", "2027-11-07 07:30"),
    ],
)
def test_a_time_is_read_in_the_courses_zone_unless_it_names_one(text, utc):
    assert read_time(text, CHICAGO) == datetime.fromisoformat(utc)


@pytest.mark.parametrize(
    "text",
    [
        *("", "18:00", "Feb 2027", "24 Feb", "03/02/2027 18:00", "24/02/27", "2027-24-02", "2027-02-30"),
        *("2027-02-03 18:00 ETS", "2027-02-03 18:00 Europe/Pari", "2027-02-03 18:00 EST", "2027-07-03 18:00 CST"),
        *("2027-02-24 18", "2027-02-24 18.30", "2027-02-24 6.30pm", "2027-02-24 18:00 pm", "2027-02-24 midnight"),
        *("Thursday 2027-02-24", "2027-02-24 18:00 19:00", "2027-02-24 18:00 UTC-6 Europe/Paris"),
        *("2027-03-14 02:30", "2027-11-07 01:30"),
    ],
)
def test_an_ambiguous_time_or_a_misspelt_zone_is_refused(text):
    with pytest.raises(CourseError):
        read_time(text, CHICAGO)


ZONES = st.sampled_from(["America/Chicago", "Europe/London", "Asia/Kolkata", "Australia/Lord_Howe", "Asia/Dubai"])
MOMENTS = st.datetimes(datetime(2027, 1, 1), datetime(2028, 1, 1)).map(lambda at: at.replace(second=0, microsecond=0))


@given(MOMENTS, ZONES.map(ZoneInfo))
def test_a_time_that_we_show_or_the_exchange_writes_is_read_back(moment, zone):
    assert read_time(show_time(moment, zone), ZoneInfo("Asia/Tokyo")) == moment
    stamp = moment.replace(tzinfo=UTC).astimezone(zone).strftime("%Y-%m-%d %H:%M:%S.%f %Z")
    assert read_stamp(stamp, [zone]) == moment


@pytest.mark.parametrize(
    ("due", "handed_in", "days"),
    [
        ("2027-03-13 18:00", "2027-03-14 18:00", 1),
        ("2027-03-13 18:00", "2027-03-14 18:30", 2),
        ("2027-11-06 18:00", "2027-11-07 17:30", 1),
        ("2027-11-06 18:00", "2027-11-07 18:01", 2),
        ("2027-11-07 01:45 CDT", "2027-11-07 01:15 CST", 1),
        ("2027-11-06 18:00", "2027-11-06 18:00", 0),
    ],
)
def test_days_are_calendar_days_across_a_change_of_clocks(due, handed_in, days):
    assert days_late(read_time(due, CHICAGO), read_time(handed_in, CHICAGO), CHICAGO) == days


def test_work_that_canvas_flags_late_is_held_until_it_has_a_time_or_is_excused(tmp_path, monkeypatch):
    tiny = TinyCourse(tmp_path)
    with ZipFile(tmp_path / "download.zip", "w") as archive:
        for student in "12345":
            archive.writestr(f"synthetic_LATE_{student}_1_hw.ipynb", '["right", ""]')
    (tmp_path / "times.csv").write_text("\ufeffID;Time\n1;Feb 25, 2027 at 9am\n\n2;2027-02-24 17:00\n", "utf-8")
    monkeypatch.chdir(tmp_path)

    def run(*words):
        return CliRunner().invoke(course, words, catch_exceptions=False).output

    run("import", "hw", "download.zip")
    run("deadline", "hw", "2027-02-24 18:00")
    tiny.grade()
    assert {standing.status for standing in tiny.standings().values()} == {"held"}
    assert "1 day late, which costs 0.6 points" in run("handed-in", "hw", "--sheet", "times.csv")
    run("excuse", "hw", "3")
    run("handed-in", "hw", "--flagged", "2027-02-26 12:00")
    assert [tiny.result(student) for student in "12345"] == [("graded", score) for score in (5.4, 6, 6, 4.8, 4.8)]
    run("excuse", "hw", "3", "--undo")
    assert tiny.result("3") == ("held", None)


def test_the_penalty_counts_manual_marks_and_extensions(tmp_path):
    room = Classroom(tmp_path, "c.Deadlines.timezone = 'America/Chicago'", "c.LatePenalty.percent_per_day = 10")
    assert "Wednesday 2027-02-03 18:00 CST" in room.run("course", "deadline", "ps3", "2027-02-03 18:00")
    for student in ("late", "extended", "untimed"):
        time = None if student == "untimed" else "2027-02-05 00:00:01 UTC"
        room.submit(student, notebook(interpretation="It drifts."), time=time)
    room.run("course", "extend", "ps3", "extended", "--days", "2")
    assert "no student" in room.run("course", "extend", "ps3", "extnded", "--days", "2", status=1)
    room.run("course", "handed-in", "ps3", "untimed", "2027-02-03 18:01")
    room.run("nbgrader", "autograde", "ps3", "--Grading.seconds=45")
    room.run("course", "deadline", "ps3", "none")
    assert "extended: Friday 2027-02-05 18:00" in room.run("course", "deadline", "ps3", "2027-02-03 18:00")
    room.mark("late", 10)
    assert {who: row["score"] for who, row in room.exported().items()} == {
        "late": "80.0",
        "extended": "90.0",
        "untimed": "81.0",
    }
