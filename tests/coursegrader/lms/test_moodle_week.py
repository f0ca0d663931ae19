import csv
from zipfile import ZipFile

import pytest

from tests.classroom import Classroom
from tests.coursegrader.lms.lms_files import MISTAKEN, MOODLE_DOWNLOAD, MOODLE_WORKSHEET, RIGHT, write_zip


@pytest.fixture(scope="module")
def room(tmp_path_factory):
    settings = ("c.Deadlines.timezone = 'America/Chicago'", "c.LatePenalty.percent_per_day = 10")
    room = Classroom(tmp_path_factory.mktemp("moodle") / "deep" / "course", *settings)
    write_zip(room.root / "download.zip", MOODLE_DOWNLOAD)
    (room.root / "sheet.csv").write_text(MOODLE_WORKSHEET, "utf-8")
    room.without_worksheet = room.run("course", "import", "ps3", "download.zip", status=1)
    room.run("course", "import", "ps3", "download.zip", "--worksheet", "sheet.csv")
    room.run("course", "deadline", "ps3", "2027-02-01 18:00")
    room.run("course", "grade", "ps3")
    return room


def test_namesakes_need_the_worksheet(room):
    assert room.without_worksheet.count("Add --worksheet") == 2


def test_no_entry_leaves_its_students_folder(room):
    found = {path.parent for path in room.root.parent.parent.rglob("escaped.txt")}
    assert found == {room.root / step / "synthetic-ø/ps3" for step in ("submitted", "autograded")}


def test_the_worksheet_is_filled_with_late_penalties_in_the_courses_zone(room):
    room.run("course", "export", "ps3", "--into", "sheet.csv", "-o", "filled.csv")
    with (room.root / "filled.csv").open(encoding="utf-8") as filled:
        assert [row["Grade"] for row in csv.DictReader(filled)] == ["90.00", "72.00", "84.00", ""]


def filled(room, sheet, status=0, assignment=("ps3",)):
    (room.root / "other.csv").write_text(sheet, "utf-8")
    output = room.run("course", "export", *assignment, "--into", "other.csv", "-o", "filled.csv", status=status)
    with (room.root / "filled.csv").open(encoding="utf-8") as copy:
        return [row["Grade"] for row in csv.DictReader(copy)], output


def test_a_later_upload_than_the_one_graded_holds_its_score_back(room):
    grades, output = filled(room, MOODLE_WORKSHEET.replace("5:59 PM", "7:59 PM"), status=1)
    assert grades == ["", "72.00", "84.00", ""]
    assert "not imported" in output


def test_a_score_above_the_maximum_is_named(room):
    with room.gradebook() as gradebook:
        extra = gradebook.find_grade("exponential_mle_test", "ps3", "ps3", "synthetic-ø")
        extra.extra_credit = 12
        gradebook.db.commit()
        grades, output = filled(room, MOODLE_WORKSHEET, status=1)
        extra.extra_credit = None
        gradebook.db.commit()
    assert grades[0] == ""
    assert "102.00 is above the maximum" in output


def test_a_groups_grade_reaches_its_members_and_nobody_else(tmp_path):
    room = Classroom(tmp_path, "c.Deadlines.timezone = 'UTC'", "c.LatePenalty.percent_per_day = 10")
    room.run("course", "deadline", "ps3", "2027-02-01 18:00")
    header = "Identifier,Full name,Email address,Status,Due date,Group,Grade,Maximum Grade,Last modified (submission)\n"
    members = [(1, "Red", 1), (2, "Blue_2", 4), (3, "Red", 1), (4, "Green", 1)]
    sheet = header + "".join(
        f"Participant {k},Synthetic {k},{k}@example.org,,{day} February 2027 18:00,{group},,100,4 February 2027 9:00\n"
        for k, group, day in members
    )
    (room.root / "sheet.csv").write_text(sheet, "utf-8")
    entries = {"Red_2_assignsubmission_file/a.ipynb": RIGHT, "Blue 2_4_assignsubmission_file/a.ipynb": MISTAKEN}
    room.run("course", "import", "ps3", write_zip(tmp_path / "groups.zip", entries), "--worksheet", "sheet.csv")
    room.run("course", "grade", "ps3")
    assert filled(room, sheet, status=1, assignment=())[0] == ["63.00", "84.00", "63.00", ""]
    (room.root / "next.csv").write_text(sheet.replace("Participant ", "Participant 9"), "utf-8")
    assert "another assignment" in room.run("course", "export", "ps3", "--into", "next.csv", "-o", "x.csv", status=1)
    scores = {student: row["score"] for student, row in room.exported().items()}
    assert scores == {"synthetic-1": "63.0", "synthetic-2": "84.0", "synthetic-3": "63.0"}


def test_students_keep_their_identity_when_participant_ids_change(room):
    sheet = MOODLE_WORKSHEET.replace("Participant 12", "Participant 93").replace("Participant 13", "Participant 92")
    (room.root / "next.csv").write_text(sheet.replace("Participant 11", "Participant 7"), "utf-8")
    entries = {"Synthetic Twin_92_assignsubmission_file/a.ipynb": RIGHT, "Synthetic Ø_7_assignsubmission_file/a": ""}
    room.run("course", "import", "ps4", write_zip(room.root / "next.zip", entries), "--worksheet", "next.csv")
    assert {path.parent.name for path in room.root.glob("submitted/*/ps4")} == {"synthetic-twin-2", "synthetic-ø"}
    assert len(list(room.root.glob("submitted/*"))) == 3


def test_feedback_goes_back_under_moodles_names(room):
    assert "worksheet first" in room.run("course", "feedback", "ps3", "-o", "feedback.zip")
    with ZipFile(room.root / "feedback.zip") as pages:
        assert b"2 days late" in pages.read("Synthetic Twin_12_assignsubmission_file_/ps3-feedback.html")
