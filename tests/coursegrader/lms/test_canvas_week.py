import json
from zipfile import ZipFile

import nbformat
import pytest

from tests.classroom import Classroom, contents, notebook
from tests.coursegrader.lms.lms_files import CANVAS_DOWNLOAD, CANVAS_GRADEBOOK, RIGHT, write_zip


@pytest.fixture(scope="module")
def room(tmp_path_factory):
    room = Classroom(tmp_path_factory.mktemp("canvas") / "deep" / "course")
    write_zip(room.root / "download.zip", CANVAS_DOWNLOAD)
    room.imported = room.run("course", "import", "ps3", "../download.zip", cwd=room.root / "notebooks")
    room.run("course", "grade", "ps3", status=1)
    return room


def test_import_names_late_work_and_strays_and_writes_nothing_outside(room):
    assert "7 new" in room.imported
    assert "ps3 ID TIME`):\n  synthétique_b (102)\n" in room.imported
    assert "notes.txt" in room.imported
    assert [path.name for path in room.root.parent.parent.glob("*")] == ["deep"]
    assert [path.name for path in room.root.parent.glob("*")] == ["course"]
    assert not (room.root / "submitted/105/ps3/timestamp.txt").exists()


def test_the_last_upload_is_graded(room):
    assert (room.total("101"), room.total("102")) == (90, 84)


def test_export_fills_one_column_and_names_everyone_left_out(room):
    (room.root / "in.csv").write_text(CANVAS_GRADEBOOK, "utf-8")
    output = room.run("course", "export", "ps3", "--into", "in.csv", "-o", "out.csv", status=1)
    expected = CANVAS_GRADEBOOK.replace("S1,,9.00", "S1,45.00,9.00").replace("1.00", "42.00")
    assert (room.root / "out.csv").read_text("utf-8") == expected
    assert "“Problem Set 3 (77)”" in output
    for reason, name in [
        ("failed", "Synthetic, C"),
        ("awaiting manual marks", "Synthetic, D"),
        ("excused", "Synthetic, E"),
        ("never seen in this course", "=1+1"),
        ("no row in the sheet", "syntheticf"),
    ]:
        assert f"{reason}:\n  {name}" in output
    assert "own" in room.run("course", "export", "ps3", "--into", "in.csv", "-o", "in.csv", status=1)


def test_a_column_in_doubt_is_asked_for_once(room):
    sheet = CANVAS_GRADEBOOK.replace("Problem Set 3 (", "Homework 3 (").replace("Problem Set 30", "PS3 peer review")
    (room.root / "in.csv").write_text(sheet, "utf-8")
    export = ("course", "export", "ps3", "--into", "in.csv", "-o", "doubt.csv")
    assert "--column. in.csv has: Homework 3 (77); PS3 peer review (78)" in room.run(*export, status=1)
    assert not (room.root / "doubt.csv").exists()
    room.run(*export, "--column", "homework 3", status=1)
    assert "2 scores in the column “Homework 3 (77)”" in room.run(*export, status=1)


@pytest.mark.parametrize("maximum", ["#REF!", '"1,000"'])
def test_a_maximum_that_could_be_misread_is_refused(room, maximum):
    (room.root / "in.csv").write_text(CANVAS_GRADEBOOK.replace("50.00", maximum), "utf-8")
    assert "as the maximum" in room.run("course", "export", "ps3", "--into", "in.csv", "-o", "out.csv", status=1)


def test_with_no_assignment_each_finished_column_is_filled(room):
    write_zip(room.root / "ps1.zip", {"synthetica_101_4001_ps1.ipynb": json.dumps(notebook("ps1"))})
    room.run("course", "import", "ps1", "ps1.zip")
    room.run("course", "grade", "ps1")
    (room.root / "in.csv").write_text(CANVAS_GRADEBOOK.replace("Set 30", "Set 1"), "utf-8")
    output = room.run("course", "export", "--into", "in.csv", "-o", "all.csv", status=1)
    assert "ps3: not finished (1 awaiting manual marks)" in output
    assert f"101,007,a,S1,,{room.total('101', 'ps1') / 10:.2f},90.00" in (room.root / "all.csv").read_text("utf-8")
    assert "ps1: 1 score in" in output


def test_feedback_opens_under_the_name_of_the_students_own_upload(room):
    output = room.run("course", "feedback", "ps3", "-o", "feedback.zip", status=1)
    assert "syntheticf (106): Canvas takes no file back" in output
    with ZipFile(room.root / "feedback.zip") as files:
        assert {"synthetica_101_5009_ps3-1.ipynb", "synthetice_105_5005_ps3.ipynb"} <= set(files.namelist())
        given_back = nbformat.reads(files.read("synthétique_b_LATE_102_5002_Problem Set 3.ipynb").decode(), 4)
        assert files.read("syntheticc_103_5003_ps3.pdf").startswith(b"%PDF")
    nbformat.validate(given_back)
    assert "84 of 100" in given_back.cells[0].source
    assert "mean wait" in given_back.cells[1].source


def test_a_second_import_replaces_only_what_changed_and_keeps_the_old(tmp_path):
    room = Classroom(tmp_path)
    first = {name: content for name, content in CANVAS_DOWNLOAD.items() if "_102_" in name or "_104_" in name}
    room.run("course", "import", "ps3", write_zip(tmp_path / "1.zip", first))
    room.run("course", "handed-in", "ps3", "102", "2027-02-25 09:30 UTC")
    room.run("nbgrader", "autograde", "ps3")
    before = contents(room.root / "submitted/102/ps3")
    second = first | {"synthétique_b_LATE_102_6000_Problem Set 3 (1).ipynb": RIGHT}
    (room.root / "submitted/104/ps3/mended.txt").write_text("by the instructor")
    assert "1 replaced, 1 unchanged" in room.run("course", "import", "ps3", write_zip(tmp_path / "2.zip", second))
    assert contents(room.root / "imported/replaced/ps3/102/1") == before
    assert "2 graded, 0 skipped" in room.run("nbgrader", "autograde", "ps3")
    assert room.total("102") == 90
    assert (room.root / "submitted/102/ps3/timestamp.txt").read_text().startswith("2027-02-25 09:30")
    assert (room.root / "submitted/104/ps3/mended.txt").exists()


def test_oversized_and_broken_downloads_are_refused(tmp_path):
    room = Classroom(tmp_path, "c.Grading.submission_mb = 1")
    with ZipFile(tmp_path / "huge.zip", "w") as archive:
        archive.writestr("a_1_1_ps3.ipynb", "x")
        archive.infolist()[0].file_size = 10**10
    assert "more than 4 GB" in room.run("course", "import", "ps3", "huge.zip", status=1)
    assert "not a zip" in room.run("course", "import", "ps3", "LICENSE", status=1)
    assert not (room.root / "submitted").exists()
    write_zip(tmp_path / "big.zip", {"a_1_1_ps3.ipynb": " " * 2_000_000, "b_2_2_ps3.ipynb": RIGHT})
    assert "over the limit" in room.run("course", "import", "ps3", "big.zip", status=1)
    room.run("course", "grade", "ps3", status=1)
    rows = room.exported()
    assert [row["status"] for row in rows.values()] == ["failed", "graded"]
    assert "over the limit" in rows["1"]["cause"]
