"""The staff commands on Windows, in a class folder that is graded on Linux in between, as it would be in WSL."""

import json
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

from coursegrader.authoring.synthetic import SyntheticClass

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
    students = SyntheticClass(CLASS, "ps3")
    with ZipFile(CLASS / "download.zip", "w") as download:
        download.writestr("synthétique_1_11_ps3.ipynb", json.dumps(students.notebook(students.solutions())))
    (CLASS / "sheet.csv").write_text("Student,ID,Problem Set 3 (9)\nPoints Possible,,100\nSynthétique,1,\n", "utf-8")
    course("roster", "sheet.csv")
    course("deadline", "ps3", "2027-02-24 18:00")
    course("import", "ps3", "download.zip")
    course("extend", "ps3", "1", "--days", "1")
    assert "WSL" in course("grade", "ps3", status=1)


def after_grading() -> None:
    course("status")
    course("report", "ps3")
    course("feedback", "ps3", "-o", "feedback.zip")
    course("export", "ps3", "--into", "sheet.csv", "-o", "filled.csv")
    assert "1,90" in (CLASS / "filled.csv").read_text("utf-8")
    course("drop", "ps3", "gamma_prior")
    course("solutions", "ps3", "-o", "solutions.ipynb")


{"before": before_grading, "after": after_grading}[sys.argv[1]]()
