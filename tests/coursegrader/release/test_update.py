"""A class folder that the first release made and used, brought to this version."""

import csv
import io
import json
import os
import subprocess
import sys
import tarfile
from zipfile import ZipFile

import pytest

from coursegrader.model.errors import CourseError
from coursegrader.release.shipped import Shipped, course_files
from helpers.editions import digest
from tests.classroom import CAN_CONFINE, Classroom, contents
from tests.course_files import ROOT

FIRST_RELEASE = "0a36b92"
TERM = """
import json, sys
from pathlib import Path
from zipfile import ZipFile
from nbgrader.api import Gradebook
from nbgrader.apps import NbGraderApp
from instructor.authoring.synthetic import SyntheticClass
from instructor.cli import main
from instructor.new_course import create_course

def course(*words):
    sys.argv = ["course", *words]
    assert main() == 0

create_course(Path.cwd())
with open("nbgrader_config.py", "a") as settings:
    settings.write(f"c.LatePenalty.percent_per_day = 10\\nc.Grading.confine = {sys.argv[1]}\\n")
students = SyntheticClass(Path.cwd(), "ps3")
right = students.solutions() | {"interpretation": "A synthetic answer."}
wrong = right | {"exponential_mle": students.listed_answer("exponential_mle", "mean_wait")}
with ZipFile("download.zip", "w") as download:
    for number, answers in {1: right, 2: wrong, 3: right, 4: right}.items():
        download.writestr(f"synthetic_{number}_9{number}_ps3.ipynb", json.dumps(students.notebook(answers)))
course("import", "ps3", "download.zip")
course("deadline", "ps3", "2027-02-24 18:00")
course("handed-in", "ps3", "3", "2027-02-26 12:00")
course("extend", "ps3", "3", "--days", "1")
course("grade", "ps3")
with Gradebook("sqlite:///gradebook.db") as gradebook:
    for student in "123":
        grade = gradebook.find_grade("interpretation", "ps3", "ps3", student)
        grade.manual_score, grade.needs_manual_grade = 8, False
        gradebook.find_comment("interpretation", "ps3", "ps3", student).manual_comment = "Well argued."
    gradebook.db.commit()
course("handout", "handout", "ps3")
NbGraderApp.launch_instance(["export", "--to", "before.csv"])
"""


@pytest.fixture(scope="module")
def room(tmp_path_factory):
    if sys.platform == "win32":
        pytest.skip("the first release did not run on Windows")
    archive = subprocess.run(["git", "archive", FIRST_RELEASE], cwd=ROOT, capture_output=True)
    if archive.returncode and not os.environ.get("CI"):
        pytest.skip("this copy has no history")
    code, root = tmp_path_factory.mktemp("first-release"), tmp_path_factory.mktemp("class")
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        for member in filter(tarfile.TarInfo.isfile, files):
            (code / member.name).parent.mkdir(parents=True, exist_ok=True)
            (code / member.name).write_bytes(files.extractfile(member).read())
    environment = os.environ | {"PYTHONPATH": str(code)}
    subprocess.run([sys.executable, "-c", TERM, str(CAN_CONFINE)], cwd=root, env=environment, check=True)

    for name in ("notebooks/03_taxi_posterior.ipynb", "source/ps2/ps2.ipynb", "handout/release/ps3/ps3.ipynb"):
        notebook = json.loads((root / name).read_bytes())
        notebook["cells"][0]["source"].append("\n\nMy own note.")
        (root / name).write_text(json.dumps(notebook), "utf-8")
    (root / "notebooks/08_type_s_and_m.ipynb").unlink()
    (root / "source/ps8/ps8.ipynb").unlink()

    room = Classroom.at(root)
    room.refusals = [room.run("course", "report", "ps3", status=1)]
    room.refusals.append(room.start("nbgrader", "autograde", "ps3", "--force").communicate()[0])
    room.stored = {part: contents(root / part) for part in ("submitted", "imported", "release/ps2")}
    room.said = room.run("course", "update")
    return room


def test_until_it_is_updated_nothing_is_graded(room):
    assert ["course update" in refusal for refusal in room.refusals] == [True, True]


def test_scores_marks_and_imports_come_through_whole(room):
    with (room.root / "before.csv").open(encoding="utf-8") as grades:
        before = {row["student_id"]: row for row in csv.DictReader(grades)}
    after = room.exported()
    assert [before[student]["score"] for student in "1234"] == ["98.0", "92.0", "88.2", "90.0"]
    for column in ("score", "raw_score", "late_submission_penalty", "status", "timestamp", "duedate"):
        assert [after[student][column] for student in "1234"] == [before[student][column] for student in "1234"]
    assert "Well argued." in room.feedback("1")
    assert {part: contents(room.root / part) for part in room.stored} == room.stored
    room.run("course", "feedback", "ps3", "-o", "feedback.zip")
    assert ZipFile(room.root / "feedback.zip").namelist()[0].startswith("synthetic_1_91_")


def test_untouched_files_are_replaced_edited_ones_kept_and_deleted_ones_left_deleted(room):
    edited = {"nbgrader_config.py", "notebooks/03_taxi_posterior.ipynb", "source/ps2/ps2.ipynb"}
    deleted = {"notebooks/08_type_s_and_m.ipynb", "source/ps8/ps8.ipynb"}
    for name, shipped in course_files(ROOT).items():
        if name in deleted:
            assert not (room.root / name).exists()
        elif name not in edited and not name.startswith(("release/ps2/", "release/ps8/")):
            assert digest(room.root / name) == digest(shipped), name
    lesson = "notebooks/03_taxi_posterior.ipynb"
    assert "My own note." in (room.root / lesson).read_text("utf-8")
    assert lesson in room.said
    assert digest(room.root / "updates" / lesson) == digest(ROOT / lesson)


def test_a_second_update_changes_nothing(room):
    before = {name: path.read_bytes() for name, path in course_files(room.root).items()}
    assert "0 files written, 0 removed" in room.run("course", "update")
    assert {name: path.read_bytes() for name, path in course_files(room.root).items()} == before


def test_the_first_releases_handout_is_updated_and_keeps_its_work(room):
    room.run("course", "handout", "handout", "ps3")
    assert "My own note." in (room.root / "handout/release/ps3/ps3.ipynb").read_text("utf-8")
    assert digest(room.root / "handout/helpers/handin.py") == digest(ROOT / "helpers/handin.py")


def test_next_years_class_has_the_edits_and_none_of_the_students(room, tmp_path):
    room.run("course", "init", tmp_path, "--from", room.root)
    assert "My own note." in (tmp_path / "source/ps2/ps2.ipynb").read_text("utf-8")
    assert not {"gradebook.db", "submitted", "autograded", "feedback", "imported"} & set(os.listdir(tmp_path))
    assert "0 files written" in room.run("course", "update", cwd=tmp_path)


def test_a_record_in_a_newer_format_is_refused(tmp_path):
    (tmp_path / "shipped.json").write_text(json.dumps({"version": "0.2.0", "files": {}, "format": 2}), "utf-8")
    with pytest.raises(CourseError, match="newer release"):
        Shipped.load(tmp_path)
