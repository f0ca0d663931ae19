"""A scratch course, driven through the real commands. All of its students are synthetic."""

import copy
import csv
import json
import os
import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest
from nbgrader.api import Gradebook

from coursegrader.authoring.synthetic import SyntheticClass
from coursegrader.model.errors import CourseError
from coursegrader.release.new_course import create_course
from coursegrader.run.confine import check_support
from tests.course_files import ROOT
from tests.forked import run_forked

PROGRAMS = Path(sys.executable).parent

try:
    check_support()
    CAN_CONFINE = True
except CourseError:
    CAN_CONFINE = False
needs_confinement = pytest.mark.skipif(not CAN_CONFINE, reason="this system cannot confine code")


@cache
def synthetic(assignment="ps3"):
    return SyntheticClass(ROOT, assignment)


def notebook(assignment="ps3", **answers):
    """A notebook with every answer right, but for those given."""
    return synthetic(assignment).notebook(synthetic(assignment).solutions() | answers)


def position(handed, name):
    return next(i for i, c in enumerate(handed["cells"]) if c["metadata"].get("nbgrader", {}).get("grade_id") == name)


def new_cell(source, kind="code"):
    extra = {"outputs": [], "execution_count": None} if kind == "code" else {}
    return {"cell_type": kind, "metadata": {}, "source": source, **extra}


def with_cell(handed, source, after="setup", kind="code"):
    handed = copy.deepcopy(handed)
    handed["cells"].insert(position(handed, after) + 1, new_cell(source, kind))
    return handed


class Classroom:
    def __init__(self, folder, *settings):
        self.root = Path(folder).resolve()
        create_course(self.root)
        self.configure(f"c.Grading.confine = {CAN_CONFINE}", *settings)

    @classmethod
    def at(cls, folder):
        """A class folder that was made some other way."""
        room = cls.__new__(cls)
        room.root = Path(folder).resolve()
        return room

    def configure(self, *settings):
        with (self.root / "nbgrader_config.py").open("a") as config:
            config.write("\n".join(settings) + "\n")

    def start(self, program, *arguments, cwd=None, env=None, **options):
        return subprocess.Popen(
            [PROGRAMS / program, *map(str, arguments)],
            cwd=cwd or self.root,
            env=os.environ | (env or {}),
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            **options,
        )

    @property
    def is_stock(self):
        """Stock nbgrader starts real kernels, which on a busy machine may log a traceback as they shut down."""
        config = self.root / "nbgrader_config.py"
        return config.exists() and not config.read_text("utf-8")

    def run(self, program, *arguments, status=0, cwd=None, env=None, fresh=False, **options):
        """Run a command to its end. `fresh` starts Python anew, as the test of an import or a start-up needs."""
        if fresh or options or sys.platform != "linux":
            process = self.start(program, *arguments, cwd=cwd, env=env, **options)
            output = process.communicate(timeout=500)[0]
            exit_status = process.returncode
        else:
            words = list(map(str, arguments))
            exit_status, output = run_forked(program, words, cwd or self.root, os.environ | (env or {}))
        assert exit_status == status, output
        assert "Traceback" not in output or self.is_stock, output
        assert program != "course" or "Warning" not in output, output
        return output

    def submit(self, student, handed, assignment="ps3", time=None):
        folder = synthetic(assignment).submit(self.root, student, handed)
        if time:
            (folder / "timestamp.txt").write_text(time)
        return folder

    def gradebook(self):
        return Gradebook(f"sqlite:///{self.root / 'gradebook.db'}", "inference")

    def points(self, student, assignment="ps3"):
        """The autograder's points for each graded cell."""
        with self.gradebook() as gradebook:
            copies = gradebook.find_submission(assignment, student).notebooks
            return {grade.name: grade.auto_score for handed in copies for grade in handed.grades}

    def total(self, student, assignment="ps3"):
        return sum(points or 0 for points in self.points(student, assignment).values())

    def mark(self, student, points, comment=None, assignment="ps3"):
        with self.gradebook() as gradebook:
            grade = gradebook.find_grade("interpretation", assignment, assignment, student)
            grade.manual_score, grade.needs_manual_grade = points, False
            gradebook.find_comment("interpretation", assignment, assignment, student).manual_comment = comment
            gradebook.db.commit()

    def record(self, student, assignment="ps3"):
        return json.loads((self.root / "autograded" / student / assignment / f"{assignment}.grading.json").read_text())

    def autograded(self, student, assignment="ps3"):
        return (self.root / "autograded" / student / assignment / f"{assignment}.ipynb").read_text("utf-8")

    def feedback(self, student, assignment="ps3"):
        return (self.root / "feedback" / student / assignment / f"{assignment}.html").read_text("utf-8")

    def exported(self, assignment="ps3"):
        self.run("nbgrader", "export")
        with (self.root / "grades.csv").open(encoding="utf-8", newline="") as grades:
            return {row["student_id"]: row for row in csv.DictReader(grades) if row["assignment"] == assignment}


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}
