import json
import re
import shutil

import pytest

from tests.classroom import Classroom, contents, notebook, synthetic
from tests.course_files import ASSIGNMENTS, LESSONS, cells_of


@pytest.fixture(scope="module")
def room(tmp_path_factory):
    room = Classroom(tmp_path_factory.mktemp("handout"))
    (room.root / "release/ps3/ps3.ipynb").write_text(json.dumps(notebook()))
    room.run("course", "handout", "out.zip")
    shutil.unpack_archive(room.root / "out.zip", room.root / "unpacked")
    return room


def text_of(path, content):
    if path.suffix == ".ipynb":
        return "\n".join("".join(cell["source"]) + str(cell.get("outputs")) for cell in json.loads(content)["cells"])
    return content.decode()


@pytest.mark.parametrize("source", ASSIGNMENTS, ids=lambda path: path.stem)
def test_the_handout_holds_no_solution_hidden_case_or_scheme(room, source):
    handed_out = "\n".join(text_of(*file) for file in contents(room.root / "unpacked").items())
    authored = "\n".join(cell.source for cell in cells_of(source))
    solutions = re.findall(r"### BEGIN SOLUTION\n(.*?)\s*### END", authored, re.DOTALL)
    regions = re.findall(
        r"(?:BEGIN HIDDEN TESTS|=== BEGIN SOLUTION)(.*?)END (?:HIDDEN TESTS|SOLUTION)", authored, re.DOTALL
    )
    hidden = re.findall(r"check\.(?:hidden|right|wrong)\(.{20,}|^- \d.{30,}", "\n".join(regions), re.MULTILINE)
    assert len(solutions) == len(synthetic(source.stem).exercises)
    assert len(hidden) > 40
    assert not [
        secret for secret in solutions + hidden if re.search(rf"{re.escape(secret.strip())}$", handed_out, re.M)
    ]
    assert not re.search(r"(BEGIN|END) (SOLUTION|HIDDEN|MARK)|(from|import) coursegrader", handed_out)


def test_the_handout_has_what_students_need_and_no_more(room):
    folder = room.root / "unpacked" / "out"
    expected = {"notebooks", "release", "helpers", "data", "README.md", "pyproject.toml", "nbgrader_config.py"}
    assert {path.name for path in folder.iterdir()} == expected | {"LICENSE", ".jupyter", ".gitignore"}
    assert len(list(folder.rglob("*.ipynb"))) == len(LESSONS) + len(ASSIGNMENTS)


def test_a_folder_gains_new_sets_and_keeps_work(room):
    room.run("course", "handout", "folder", "ps1")
    assert [path.name for path in (room.root / "folder/release").glob("ps*")] == ["ps1"]
    (room.root / "folder/release/ps1/ps1.ipynb").write_text("my work")
    room.run("course", "handout", "folder", "ps1", "ps2")
    assert (room.root / "folder/release/ps1/ps1.ipynb").read_text() == "my work"
    assert (room.root / "folder/release/ps2/ps2.ipynb").exists()
    assert "other files" in room.run("course", "handout", "docs", status=1)
