"""The staff commands on Windows, in a class folder that is graded on Linux in between, as it would be in WSL."""

import json
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import helpers
from coursegrader.authoring.synthetic import WRITTEN, SyntheticClass
from coursegrader.marking.server import Office

CLASS = Path("année scolaire")


def course(*words: str, status: int = 0, folder: Path = CLASS) -> str:
    program = [sys.executable, "-c", "from coursegrader.cli import main; raise SystemExit(main())"]
    ran = subprocess.run([*program, *words], cwd=folder, stdin=subprocess.DEVNULL, capture_output=True)
    said = (ran.stdout + ran.stderr).decode("ascii", "replace")
    assert ran.returncode == status, ascii(said)
    assert "Traceback" not in said, ascii(said)
    print("course", words[0], "works")
    return said


def before_grading() -> None:
    course("init", str(CLASS), folder=Path())
    with (CLASS / "nbgrader_config.py").open("a", encoding="utf-8") as settings:
        settings.write('c.Deadlines.timezone = "America/Chicago"\n')
    course("update")
    assert "up to date" in course("tabulate", "ps3")
    course("handout", "students.zip", "ps3")
    helpers.use_folder(CLASS.resolve())
    students = SyntheticClass(CLASS, "ps3")
    answers = students.solutions() | {"interpretation": WRITTEN}
    with ZipFile(CLASS / "download.zip", "w") as download:
        download.writestr("synthétique_1_11_ps3.ipynb", json.dumps(students.notebook(answers)))
    (CLASS / "sheet.csv").write_text("Student,ID,Problem Set 3 (9)\nPoints Possible,,100\nSynthétique,1,\n", "utf-8")
    course("roster", "sheet.csv")
    course("deadline", "ps3", "2027-02-24 18:00")
    course("import", "ps3", "download.zip")
    course("extend", "ps3", "1", "--days", "1")
    assert "WSL" in course("grade", "ps3", status=1)


def mark_by_hand() -> None:
    """Edit the rubric and tick one item, through the requests that the page makes."""
    office = Office(CLASS.resolve())
    assert "Exercise" in office.page("/marking", "ps3", "", "")
    question = {"key": ["ps3", "interpretation"]}
    sheet = office.answer("ps3", "sheet", question)
    (row,) = sheet["rows"]
    mark = {"state": "marked", "items": [2]}
    change = {"id": row["id"], "answer": row["answer"], "mark": mark, "marker": "Zoé", "seen": [row["mark"]]}
    assert office.answer("ps3", "save", question | {"change": change})["outcome"] == "saved"
    edit = {"version": sheet["scheme"]["version"], "id": 2, "points": 1, "words": "Counts vary, even at a known λ."}
    assert office.answer("ps3", "edit", question | {"edit": edit}) == 1
    print("marking works")


def after_grading() -> None:
    course("status")
    course("split", "ps3", "Zoé")
    mark_by_hand()
    course("report", "ps3")
    course("feedback", "ps3", "-o", "feedback.zip")
    course("export", "ps3", "--into", "sheet.csv", "-o", "filled.csv")
    assert "1,91" in (CLASS / "filled.csv").read_text("utf-8")
    course("drop", "ps3", "gamma_prior")
    course("solutions", "ps3", "-o", "solutions.ipynb")


{"before": before_grading, "after": after_grading}[sys.argv[1]]()
