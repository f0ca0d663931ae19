import re
from pathlib import Path
from urllib.request import url2pathname

from tests.classroom import CAN_CONFINE, Classroom


def test_demo_prints_scores_and_points_to_its_pages(tmp_path):
    room, outside = Classroom(tmp_path / "course"), {"cwd": tmp_path, "env": {"TMPDIR": str(tmp_path)}}
    output = room.run("course", "demo", *[] if CAN_CONFINE else ["--unconfined"], **outside)
    assert re.search(r"synthetic-right +90 / 90", output)
    assert re.search(r"synthetic-blank +0 / 90", output)
    assert [Path(url2pathname(page)).is_file() for page in re.findall(r"file://(\S+)", output)] == [True, True]


def test_init_overwrites_nothing(tmp_path):
    room = Classroom(tmp_path)
    (tmp_path / "source/ps1/ps1.ipynb").write_text("mine")
    (tmp_path / "data/README.md").unlink()
    assert "Copied 1 files" in room.run("course", "init", tmp_path)
    assert (tmp_path / "source/ps1/ps1.ipynb").read_text() == "mine"


def test_exit_codes_are_honest(tmp_path):
    room = Classroom(tmp_path / "course")
    assert "not inside a course" in room.run("course", "report", "ps3", cwd=tmp_path, status=1)
    assert "ps1, ps2" in room.run("course", "report", "ps33", status=1)
    assert "No such file" in room.run("course", "import", "ps3", "absent.zip", status=1)
    assert "--into" in room.run("course", "export", "ps3", status=2)
