import json
import os
import re
import shutil
import subprocess
import sys

import pytest
from nbconvert import get_exporter

from helpers.editions import bring_work
from tests.classroom import Classroom, contents, notebook, synthetic
from tests.course_files import ASSIGNMENTS, LESSONS, READINGS, ROOT, cells_of

SOURCE = ROOT / "source/ps3/ps3.ipynb"


@pytest.fixture(scope="module")
def room(tmp_path_factory):
    room = Classroom(tmp_path_factory.mktemp("handout"))
    (room.root / "release/ps3/ps3.ipynb").write_text(json.dumps(notebook()))
    for name in ("ps3.py", "notes/ps3.html"):
        (room.root / "source/ps3" / name).parent.mkdir(exist_ok=True)
        exported = get_exporter(name.replace("py", "python").rpartition(".")[2])().from_filename(SOURCE)[0]
        (room.root / "source/ps3" / name).write_text(exported, "utf-8")
    shutil.copy(SOURCE, room.root / "notebooks/worked.ipynb")
    (room.root / "source/ps3/mine.py").write_text(synthetic().solutions()["gamma_prior"])
    (room.root / "source/ps3/ps3.csv").write_text("wait\n7\n")
    room.said = room.run("course", "handout", "out.zip")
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
    hidden += re.findall(r"^# (- \d.{30,})", authored, re.MULTILINE)
    code = [cell for cell in cells_of(source) if cell.cell_type == "code"]
    assert len(solutions) == sum(cell.metadata.nbgrader.solution for cell in code)
    assert len(hidden) > 30
    # A warm-up may be close to its lesson.
    taught = "\n".join(cell.source for lesson in LESSONS for cell in cells_of(lesson))
    secrets = [solution for solution in solutions if solution not in taught] + hidden
    assert len(secrets) >= len(solutions + hidden) - 1
    assert not [secret for secret in secrets if re.search(rf"{re.escape(secret.strip())}$", handed_out, re.M)]
    assert not re.search(r"(BEGIN|END) (SOLUTION|HIDDEN|MARK)|(from|import) coursegrader", handed_out)


def unpacked(room):
    (folder,) = (room.root / "unpacked").iterdir()
    return folder


def answer_in(path, text):
    notebook = json.loads(path.read_bytes())
    notebook["cells"][-1]["source"] = text
    path.write_text(json.dumps(notebook))


def test_the_handout_has_what_students_need_and_no_more(room):
    folder = unpacked(room)
    expected = {"notebooks", "release", "helpers", "data", "docs", "README.md", "LICENSE"}
    settings = {"pyproject.toml", "nbgrader_config.py", "handout.json", ".gitignore"}
    assert set(os.listdir(folder)) == expected | settings
    assert os.listdir(folder / "docs") == ["students.md"]
    assert len(list(folder.rglob("*.ipynb"))) == len(READINGS) + len(ASSIGNMENTS)
    assert (folder / "release/ps3/ps3.csv").exists()
    for name in ("ps3/ps3.py", "ps3/notes/ps3.html", "ps3/mine.py", "notebooks/worked.ipynb"):
        assert name in room.said


def test_a_folder_gains_new_sets_and_keeps_work(room):
    folder = room.root / "folder"
    room.run("course", "handout", "folder", "ps1")
    assert [path.name for path in (folder / "release").glob("ps*")] == ["ps1"]
    for path in folder.rglob("*.ipynb"):
        prose = "".join(cell.source for cell in cells_of(path) if cell.cell_type == "markdown")
        assert all((path.parent / link).exists() for link in re.findall(r"\]\(([\w./]+\.(?:ipynb|md))", prose))
    worked_in = [folder / "release/ps1/ps1.ipynb", folder / "notebooks/02_maximum_likelihood.ipynb"]
    for path in worked_in:
        answer_in(path, "my work")
    assert "02_maximum_likelihood" in room.run("course", "handout", "folder", "ps2")
    assert all("my work" in path.read_text("utf-8") for path in worked_in)
    assert (folder / "release/ps2/ps2.ipynb").exists()
    assert "ps2/ps2.ipynb" in (folder / "notebooks/00_start_here.ipynb").read_text("utf-8")
    assert "other files" in room.run("course", "handout", "docs", status=1)


def test_a_newer_zip_replaces_nothing_and_the_work_follows(room, tmp_path):
    shutil.unpack_archive(room.root / "out.zip", tmp_path)
    (old,) = tmp_path.iterdir()
    answer_in(old / "release/ps1/ps1.ipynb", "old work")
    answer_in(old / "release/ps2/ps2.ipynb", "old work")
    (old / "notebooks/notes.txt").write_text("my notes")
    before = contents(old)
    room.run("course", "handout", "newer/out.zip", "ps1", "ps2")
    shutil.unpack_archive(room.root / "newer/out.zip", tmp_path)
    (new,) = set(tmp_path.iterdir()) - {old}
    answer_in(new / "release/ps2/ps2.ipynb", "newer work")
    assert bring_work(new) == [old / "notebooks/notes.txt", old / "release/ps1/ps1.ipynb"]
    assert "old work" in (new / "release/ps1/ps1.ipynb").read_text("utf-8")
    assert "newer work" in (new / "release/ps2/ps2.ipynb").read_text("utf-8")
    assert contents(old) == before


def test_a_draft_is_in_no_handout_and_extra_packages_are_in_each(tmp_path):
    drafts = [path.stem for path in ASSIGNMENTS if path.stem != "ps1"]
    room = Classroom(tmp_path, f"c.Course.drafts = {drafts}", "c.Course.packages = ['seaborn>=0.13']")
    assert "ps2 is a draft" in room.run("course", "handout", "out", "ps2", status=1)
    room.run("course", "handout", "out")
    assert [path.name for path in (tmp_path / "out/release").glob("[!.]*")] == ["ps1"]
    assert '"seaborn>=0.13"' in (tmp_path / "out/pyproject.toml").read_text()


IN_COLAB = """
import shutil, sys, types
colab = sys.modules["google.colab"] = types.ModuleType("google.colab")
colab.files = types.SimpleNamespace(upload=lambda: [shutil.copy({archive!r}, "out.zip")])
"""
WHERE = """
import helpers
print(helpers.INSTALLED, len(open("../../data/README.md", "rb").read()) > 0, "find_course" in dir())
"""


@pytest.mark.parametrize("editor", ["Jupyter", "VS Code at the top", "Colab"])
def test_the_first_cell_finds_the_course_with_nothing_installed(room, tmp_path, editor):
    notebook = unpacked(room) / "release/ps3/ps3.ipynb"
    first = next(cell.source for cell in cells_of(notebook) if cell.cell_type == "code")
    start = {"Jupyter": notebook.parent, "VS Code at the top": unpacked(room), "Colab": tmp_path}[editor]
    before = IN_COLAB.format(archive=str(room.root / "out.zip")) if editor == "Colab" else ""
    command = [sys.executable, "-I", "-S", "-B", "-c", before + first + WHERE]
    printed = subprocess.run(command, cwd=start, capture_output=True, text=True, check=True).stdout
    assert printed.endswith(f"{unpacked(room).name}{os.sep}helpers True False\n")


def test_colab_asks_again_after_a_zip_that_lacks_the_set(room, tmp_path):
    notebook = unpacked(room) / "release/ps3/ps3.ipynb"
    first = next(cell.source for cell in cells_of(notebook) if cell.cell_type == "code")
    older = shutil.make_archive(tmp_path / "older", "zip", unpacked(room), "docs")
    tries = [IN_COLAB.format(archive=archive) + first for archive in (older, str(room.root / "out.zip"))]
    command = [sys.executable, "-I", "-S", "-B", "-c", "".join(tries) + WHERE]
    printed = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True).stdout
    assert printed.count("choose the course's newest zip") == 1
    assert printed.endswith("helpers True False\n")
