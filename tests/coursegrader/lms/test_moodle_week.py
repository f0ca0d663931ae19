import csv
from zipfile import ZipFile

import pytest

from tests.classroom import Classroom
from tests.coursegrader.lms.lms_files import MOODLE_DOWNLOAD, MOODLE_WORKSHEET, RIGHT, write_zip


@pytest.fixture(scope="module")
def room(tmp_path_factory):
    settings = ("c.Deadlines.timezone = 'America/Chicago'", "c.LatePenalty.percent_per_day = 10")
    room = Classroom(tmp_path_factory.mktemp("moodle"), *settings)
    write_zip(room.root / "download.zip", MOODLE_DOWNLOAD)
    (room.root / "sheet.csv").write_text(MOODLE_WORKSHEET, "utf-8")
    room.without_worksheet = room.run("course", "import", "ps3", "download.zip", status=1)
    room.run("course", "import", "ps3", "download.zip", "--worksheet", "sheet.csv")
    room.run("course", "deadline", "ps3", "2027-02-01 18:00")
    room.run("course", "grade", "ps3")
    return room


def test_namesakes_need_the_worksheet(room):
    assert room.without_worksheet.count("Add --worksheet") == 2
    assert not list(room.root.parent.glob("escaped.txt"))


def test_the_worksheet_is_filled_with_late_penalties_in_the_courses_zone(room):
    room.run("course", "export", "ps3", "--into", "sheet.csv", "-o", "filled.csv")
    with (room.root / "filled.csv").open(encoding="utf-8") as filled:
        assert [row["Grade"] for row in csv.DictReader(filled)] == ["90.00", "72.00", "84.00", ""]


def test_students_keep_their_identity_when_participant_ids_change(room):
    sheet = MOODLE_WORKSHEET.replace("Participant 12", "Participant 93").replace("Participant 13", "Participant 92")
    (room.root / "next.csv").write_text(sheet.replace("Participant 11", "Participant 7"), "utf-8")
    entries = {"Synthetic Twin_92_assignsubmission_file/a.ipynb": RIGHT, "Synthetic Ø_7_assignsubmission_file/a": ""}
    room.run("course", "import", "ps4", write_zip(room.root / "next.zip", entries), "--worksheet", "next.csv")
    assert {path.parent.name for path in room.root.glob("submitted/*/ps4")} == {"synthetic-twin-2", "synthetic-ø"}
    assert len(list(room.root.glob("submitted/*"))) == 3


def test_feedback_goes_back_under_moodles_names(room):
    room.run("course", "feedback", "ps3", "-o", "feedback.zip")
    with ZipFile(room.root / "feedback.zip") as pages:
        assert b"2 days late" in pages.read("Synthetic Twin_12_assignsubmission_file_/ps3-feedback.html")
