"""The grader knows nothing of this course: a tiny unrelated one goes from handout to export."""

import json
import re
import subprocess
import sys
from zipfile import ZipFile

import nbformat
import pytest
from nbformat import v4

from coursegrader.release.shipped import GRADERS_HELPERS, files_in
from tests.classroom import CAN_CONFINE, Classroom, position
from tests.course_files import LESSONS, ROOT
from tests.coursegrader.run.plain_course import tracked

SETTINGS = f"""
from pathlib import Path
from coursegrader.plugins import configure
c = get_config()
configure(c, Path(__file__).resolve().parent)
c.CourseDirectory.course_id = "birds"
c.Course.lessons = ["readings"]
c.Course.code = ["aviary.py"]
c.Course.data = ["counts"]
c.Grading.confine = {CAN_CONFINE}
"""
MODULE = """
from pathlib import Path

def sightings():
    return [int(line) for line in (Path(__file__).parent / "counts/wrens.txt").read_text().split()]
"""
ANSWER = """def share(count):
    ### BEGIN SOLUTION
    return count / sum(aviary.sightings())
    ### END SOLUTION"""
TEST = """from pathlib import Path
from helpers import checks

wrens = [int(line) for line in Path("../../counts/wrens.txt").read_text().split()]
test = checks.Check("share", points=4)
test.mistake("of_the_most", "Divide by all the wrens, not by the largest count.")
test.visible(count=wrens[0])
### BEGIN HIDDEN TESTS
test.hidden(count=wrens[1])
### END HIDDEN TESTS
test.run()"""
MISTAKES = """import aviary

class share:
    def of_the_most(count):
        return count / max(aviary.sightings())
"""
STUDENTS = {
    1: "def share(count):\n    return count / sum(aviary.sightings())",
    2: "def share(count):\n    return count / max(aviary.sightings())",
    3: "def share(count):\n    return count / sum(map(int, open('../../counts/wrens.txt')))",
    4: "from helpers import checks\nchecks.Check.run = lambda self: None",
}


@pytest.fixture(scope="module")
def room(tmp_path_factory):
    room = Classroom.at(tmp_path_factory.mktemp("birds"))
    cells = [
        tracked("imports", "import aviary", locked=True),
        tracked("share", ANSWER, solution=True),
        tracked("first-check", TEST, grade=True, locked=True, points=4),
    ]
    kernel = {"kernelspec": {"name": "python3", "language": "python", "display_name": "Python 3"}}
    files = {
        "nbgrader_config.py": SETTINGS,
        "aviary.py": MODULE,
        "counts/wrens.txt": "1\n4\n5\n",
        "readings/wrens.md": "See [the survey](../release/survey/field%20notes.ipynb) and [owls](owls.md).",
        "source/survey/field notes.ipynb": nbformat.writes(v4.new_notebook(cells=cells, metadata=kernel)),
        "source/survey_answers.py": MISTAKES,
    }
    for name, text in files.items():
        (room.root / name).parent.mkdir(parents=True, exist_ok=True)
        (room.root / name).write_text(text)
    room.run("course", "tabulate", "survey")
    room.run("course", "handout", "handout")
    return room


def test_its_handout_works_by_itself(room):
    handout = room.root / "handout"
    assert (handout / "readings/wrens.md").read_text().endswith("notes.ipynb) and owls.")
    assert not (handout / "helpers/datasets.py").exists()
    cells = nbformat.read(handout / "release/survey/field notes.ipynb", 4).cells
    cells[position({"cells": cells}, "share")].source = STUDENTS[1]
    program = "\n".join(cell.source for cell in cells)
    ran = subprocess.run([sys.executable, "-c", program], cwd=handout / "release/survey", capture_output=True)
    assert b"passes the visible cases" in ran.stdout, ran.stderr


def test_it_is_graded_and_exported(room):
    notebook = json.loads((room.root / "handout/release/survey/field notes.ipynb").read_bytes())
    with ZipFile(room.root / "download.zip", "w") as download:
        for number, answer in STUDENTS.items():
            notebook["cells"][position(notebook, "share")]["source"] = answer
            download.writestr(f"synthetic_{number}_7{number}_field notes.ipynb", json.dumps(notebook))
    rows = [f"Synthetic {number},{number}," for number in STUDENTS]
    (room.root / "sheet.csv").write_text("\n".join(["Student,ID,Survey (55)", "Points Possible,,4", *rows]))
    room.run("course", "import", "survey", "download.zip")
    room.run("course", "grade", "survey", cwd=room.root / "readings")
    room.run("course", "export", "survey", "--into", "sheet.csv", "-o", "filled.csv")
    scores = [float(row.split(",")[2]) for row in (room.root / "filled.csv").read_text().splitlines()[2:]]
    assert scores == [4, 0, 4, 0]
    assert "not by the largest count" in (room.root / "feedback/2/survey/field notes.html").read_text("utf-8")


def test_its_own_data_is_what_the_tables_are_made_from(room):
    (room.root / "counts/wrens.txt").write_text("1\n4\n15\n")
    assert "first-check" in room.run("course", "handout", "handout", status=1)
    assert "updated share" in room.run("course", "tabulate", "survey")
    assert "0.05" in (room.root / "source/survey/field notes.ipynb").read_text()


def test_the_grader_names_nothing_of_this_course():
    files = files_in(ROOT, ["coursegrader", *(f"helpers/{name}" for name in GRADERS_HELPERS)])
    names = [path.stem for path in [*LESSONS, *ROOT.glob("data/*.csv")]]
    own = re.compile(
        "|".join([r"(?<![.\w])ps(?:\d|N\b)", r"lesson \W?\{", "datasets", r"helpers\.figures", "taxi", *names])
    )
    written = {name: path for name, path in files.items() if not name.endswith("-0.1.0.json")}
    assert {name: found for name, path in written.items() if (found := own.findall(path.read_text("utf-8")))} == {}
