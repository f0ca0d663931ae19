"""Who an upload belongs to, and when it came. Nothing here is graded, so it all runs in this process."""

import json
from datetime import datetime

import pytest
from nbgrader.coursedir import CourseDirectory
from traitlets.config import Config

from coursegrader.gradebook.roster import open_roster
from coursegrader.lms.attachments import zipped
from coursegrader.lms.canvas import Canvas
from coursegrader.lms.enrolling import read_roster
from coursegrader.lms.importing import import_download
from coursegrader.lms.systems import read_sheet
from coursegrader.model.course import Course
from coursegrader.model.errors import CourseError
from coursegrader.model.origins import load_origins
from coursegrader.model.stamps import time_in
from tests.classroom import contents
from tests.coursegrader.lms.lms_files import CANVAS_GRADEBOOK, MOODLE_WORKSHEET, write_zip

TWIN = "Synthetic Twin_12_assignsubmission_file/a.ipynb"
ONLY = "Synthetic Ø_11_assignsubmission_file/a.ipynb"


@pytest.fixture
def course(tmp_path):
    for name in ("hw1", "hw2"):
        (tmp_path / "source" / name).mkdir(parents=True)
        (tmp_path / "source" / name / "a.ipynb").write_text('{"cells": [], "metadata": {}}', "utf-8")
    config = Config({"Deadlines": {"timezone": "UTC"}})
    return Course(CourseDirectory(root=str(tmp_path), course_id="c"), config)


def saved(course, sheet, encoding="utf-8"):
    (course.root / "sheet.csv").write_text(sheet, encoding)
    return course.root / "sheet.csv"


def take(course, entries, sheet=None, assignment="hw1"):
    return import_download(
        course, assignment, write_zip(course.root / "in.zip", entries), sheet and saved(course, sheet)
    )


def work(course, assignment="hw1"):
    students = course.students("submitted", assignment)
    return {who: (course.folder("submitted", assignment, who) / "a.ipynb").read_text("utf-8") for who in students}


def rows_of(course, sheet):
    lms, sheet = read_sheet(saved(course, sheet))
    origins = load_origins(course, "hw1")
    authors = lms.authors(list(origins.values()), sheet)
    return {student: [person.number for person in rows] for student, rows in zip(origins, authors, strict=True)}


def test_importing_again_without_the_worksheet_keeps_the_time(course):
    folder = course.folder("submitted", "hw1", "synthetic-ø")
    assert take(course, {ONLY: "first"}).untimed == ["synthetic-ø"]
    take(course, {ONLY: "first"}, MOODLE_WORKSHEET)
    assert take(course, {ONLY: "first"}).untimed == []
    assert take(course, {ONLY: "second"}).untimed == ["synthetic-ø"]
    assert take(course, {ONLY: "third"}).untimed == ["synthetic-ø"]
    assert time_in(folder) == datetime(2027, 2, 1, 17, 59)
    assert take(course, {ONLY: "third"}, MOODLE_WORKSHEET.replace("5:59", "8:00")).untimed == []
    assert time_in(folder) == datetime(2027, 2, 1, 20)


def test_the_worksheet_moves_work_that_was_taken_for_a_namesakes(course):
    take(course, {TWIN.replace("_12_", "_13_"): "of t2"}, MOODLE_WORKSHEET, "hw2")
    take(course, {TWIN: "of t1"})
    take(course, {TWIN: "of t1"}, MOODLE_WORKSHEET)
    assert work(course) == {"synthetic-twin-2": "of t1"}
    assert rows_of(course, MOODLE_WORKSHEET) == {"synthetic-twin-2": ["12"]}


def test_names_that_differ_only_in_vowel_signs_are_two_students(course):
    take(course, {"कमल_1_assignsubmission_file/a.ipynb": "0", "रानी_2_assignsubmission_file/a.ipynb": "1"})
    take(course, {"रीना_3_assignsubmission_file/a.ipynb": "2"}, assignment="hw2")
    assert work(course) | work(course, "hw2") == {"कमल": "0", "रानी": "1", "रीना": "2"}


@pytest.mark.parametrize(
    "sheet", [None, "Identifier,Status,Grade,Maximum Grade\nParticipant 11,,,10\nParticipant 12,,,10"]
)
def test_blind_work_stays_with_its_marks_when_names_are_revealed(course, sheet):
    take(course, {f"Participant_{k}_assignsubmission_file/a.ipynb": str(k) for k in (11, 12)}, sheet)
    assert take(course, {ONLY: "11", TWIN: "12"}, MOODLE_WORKSHEET).unchanged == 2
    assert work(course) == {"anonymous-11": "11", "anonymous-12": "12"}
    assert load_origins(course, "hw1")["anonymous-11"].members == ["synthetic-ø"]


@pytest.mark.parametrize(
    "header", ["Identifier,Full name,Status,Group,Marker,Grade,Maximum Grade", "ID,Name,Status,Gruppe,B,C,D"]
)
def test_a_group_is_joined_by_name_even_if_imported_without_the_worksheet(course, header):
    members = [(1, "R&D: one"), (2, "Zwei"), (3, "R&D: one"), (4, "Default group")]
    sheet = header + "".join(f"\nTeilnehmer/in{k},Synthetic {k},ok,{group},,,10" for k, group in members)
    folders = ["Ramp;D one_2", "Zwei_1", "Default group", "Renamed_3"]
    take(course, {f"{folder}_assignsubmission_file/a.ipynb": "" for folder in folders})
    assert list(rows_of(course, sheet).values()) == [["1", "3"], ["2"], ["4"], []]


def test_anonymous_canvas_work_finds_its_row_from_a_later_download(course):
    imported = take(course, {"anon_aB3x9_5001_a.ipynb": "1", "LATE_anon_00102_5002_a.ipynb": "2"})
    assert imported.untimed == ["anonymous-00102"]
    assert rows_of(course, CANVAS_GRADEBOOK.replace(",102,", ",00102,")) == {
        "anonymous-aB3x9": [],
        "anonymous-00102": [],
    }
    assert take(course, {"c_103_5001_a.ipynb": "1", "a_LATE_101_5002_a.ipynb": "2"}).unchanged == 2
    assert rows_of(course, CANVAS_GRADEBOOK) == {"anonymous-aB3x9": ["103"], "anonymous-00102": ["101"]}


def test_members_of_a_canvas_group_who_share_an_attachment_stay_apart(course):
    take(course, {"b_102_5001_a.ipynb": "1"})
    assert take(course, {"a_101_5001_a.ipynb": "1", "b_102_5001_a.ipynb": "1"}).problems == []
    assert rows_of(course, CANVAS_GRADEBOOK) == {"101": ["101"], "102": ["102"]}


def test_groups_whose_names_differ_only_in_signs_stay_apart(course):
    sheet = "Identifier,Group,Grade,Maximum Grade\nParticipant 1,A+,,10\nParticipant 2,A-,,10"
    take(course, {"A+_2_assignsubmission_file/a.ipynb": "", "A-_1_assignsubmission_file/a.ipynb": ""}, sheet)
    assert rows_of(course, sheet) == {"group-2": ["1"], "group-1": ["2"]}


@pytest.mark.parametrize("others", [[], ["b_4410_880003_a.ipynb"]])
@pytest.mark.parametrize(
    ("name", "path"),
    [
        ("team_1_4402_880001_a.ipynb", "a.ipynb"),
        ("team_12_LATE_4402_880001_3_a.ipynb", "3_a.ipynb"),
        ("team_1_4402_880001_3_a.ipynb", "3_a.ipynb"),
        ("team_1_4402_text.html", "text.html"),
        ("synthetic_4402_880001_20271234_a.ipynb", "20271234_a.ipynb"),
        ("synthetic_4402_880001_3_a.ipynb", "3_a.ipynb"),
        ("synthetic_4402_880001_text.html", "text.html"),
    ],
)
def test_numbers_in_a_canvas_name_are_told_from_the_users_id(name, path, others):
    entry = Canvas().read_entries([name, *others], set())[name]
    assert (entry.origin.number, entry.path) == ("4402", path)


@pytest.mark.parametrize("encoding", ["cp437", "utf-8"])
def test_an_accented_name_is_read_from_a_zip_that_does_not_state_its_encoding(course, encoding):
    name = "Synthétique".encode(encoding)
    content = zipped({f"{'x' * len(name)}_1_assignsubmission_file/a.ipynb": b"1"})
    (course.root / "old.zip").write_bytes(content.replace(b"x" * len(name), name))
    import_download(course, "hw1", course.root / "old.zip", None)
    assert work(course) == {"synthétique": "1"}


def test_a_notebook_is_taken_out_of_a_zip_and_other_zips_are_left(course):
    inner = zipped({"hw1/a.ipynb": b"1", "hw1/data/x.csv": b"2", "hw1/timestamp.txt": b"", "__MACOSX/._a": b""})
    take(course, {"a_1_5_work.zip": inner, "a_1_6_data.zip": zipped({"y.csv": b""})})
    names = {path.as_posix() for path in contents(course.folder("submitted", "hw1", "1"))}
    assert names == {"a.ipynb", "data/x.csv", "uploaded-timestamp.txt", "data.zip"}


def test_a_zip_in_a_zip_is_held_to_the_limit(course):
    course.config.Grading.submission_mb = 1
    imported = take(course, {"a_1_5_work.zip": zipped({"a.ipynb": b" " * 2_000_000})})
    assert "over the limit" in imported.problems[0]


def test_the_first_releases_record_of_an_import_is_read(course):
    take(course, {"a_LATE_101_5_a.ipynb": "1"})
    digest = "ace2e88dedd2a11ba3541e540edffeead3c0d1ff7c833ec455c855511861e831"
    old = {"lms": "canvas", "number": "101", "prefix": "a_LATE_101_5_", "late": True, "digest": digest, "modified": ""}
    (course.root / "imported/hw1.json").write_text(json.dumps({"format": 1, "students": {"101": old}}), "utf-8")
    assert load_origins(course, "hw1")["101"].late
    assert take(course, {"a_LATE_101_5_a.ipynb": "1"}).unchanged == 1


def test_the_roster_gives_real_names_and_keeps_ids(course):
    take(course, {"synthetica_101_5_a.ipynb": "1", "gone_999_6_a.ipynb": "1"})
    with open_roster(course) as roster:
        roster.add("b")
    sheet = saved(course, CANVAS_GRADEBOOK + '"Student, Test",108,,,S1,,,\n')
    enrolled = read_roster(course, sheet)
    assert enrolled.updated == ["A Synthetic (101)", "B Synthétique (b)"]
    assert (len(enrolled.added), enrolled.absent) == (4, ["gone (999)"])
    assert read_roster(course, sheet).unchanged == 6
    take(course, {"synthetiqueb_102_7_a.ipynb": "2"}, assignment="hw2")
    assert work(course, "hw2") == {"b": "2"}


def test_a_moodle_roster_tells_namesakes_apart(course):
    participants = "First name,Last name,Email address\nSynthetic,Twin,T2@example.org\n"
    assert read_roster(course, saved(course, participants)).added == ["Synthetic Twin (synthetic-twin)"]
    assert len(read_roster(course, saved(course, MOODLE_WORKSHEET)).added) == 3
    take(course, {TWIN: "of t1"}, MOODLE_WORKSHEET)
    assert work(course) == {"synthetic-twin-2": "of t1"}
    with pytest.raises(CourseError, match="CSV UTF-8"):
        read_roster(course, saved(course, MOODLE_WORKSHEET, "cp1252"))
