from zipfile import ZipFile

import pytest

from tests.classroom import Classroom, contents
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
    assert "\n  102\n" in room.imported
    assert "notes.txt" in room.imported
    assert [path.name for path in room.root.parent.parent.glob("*")] == ["deep"]
    assert [path.name for path in room.root.parent.glob("*")] == ["course"]
    assert not (room.root / "submitted/105/ps3/timestamp.txt").exists()


def test_the_last_upload_is_graded(room):
    assert (room.total("101"), room.total("102")) == (90, 84)


def test_export_fills_one_column_and_names_everyone_left_out(room):
    (room.root / "in.csv").write_text(CANVAS_GRADEBOOK, "utf-8")
    output = room.run("course", "export", "ps3", "--into", "in.csv", "-o", "out.csv", status=1)
    expected = CANVAS_GRADEBOOK.replace("S1,,9.00", "S1,45.00,9.00").replace("1.00", "42.00").replace("=1", "'=1")
    assert (room.root / "out.csv").read_text("utf-8") == expected
    for reason, name in [
        ("failed", "Synthetic, C"),
        ("awaiting manual marks", "Synthetic, D"),
        ("excused", "Synthetic, E"),
        ("never seen in this course", "=1+1"),
        ("no row in the sheet", "syntheticf"),
    ]:
        assert f"{reason}:\n  {name}" in output
    assert "own" in room.run("course", "export", "ps3", "--into", "in.csv", "-o", "in.csv", status=1)


def test_feedback_goes_back_under_canvas_ids(room):
    room.run("course", "feedback", "ps3", "-o", "feedback.zip")
    with ZipFile(room.root / "feedback.zip") as pages:
        assert b"mean wait" in pages.read("synthétique_b_LATE_102_5002_ps3-feedback.html")
        assert b"is a PDF" in pages.read("syntheticc_103_5003_ps3-feedback.html")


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
    assert "1 graded, 1 skipped" in room.run("nbgrader", "autograde", "ps3")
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
