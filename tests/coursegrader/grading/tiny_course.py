"""A course of one small notebook, graded in this process by a stand-in for running it. Its students are synthetic."""

import json

from nbformat import v4, write

from coursegrader.gradebook.due import find_due, open_store, take_up_edits
from coursegrader.gradebook.opening import open_course, open_gradebook
from coursegrader.gradebook.standings import read_standings
from coursegrader.model.assignment import Graded
from coursegrader.model.record import Record
from helpers.checks.verdict import Verdict

CONFIG = """from pathlib import Path
c = get_config()
c.CourseDirectory.root = str(Path(__file__).parent)
c.AssignLatePenalties.plugin_class = "coursegrader.gradebook.plugins.late.LatePenalty"
c.LatePenalty.percent_per_day = 10
c.Deadlines.timezone = "America/Chicago"
"""
UNREADABLE = "unreadable"
NEEDS_A_PACKAGE = "import absent"


def tracked(cell, name, **flags):
    defaults = {"grade": False, "solution": False, "locked": False, "schema_version": 3, "grade_id": name}
    cell.metadata.nbgrader = defaults | flags
    return cell


class TinyCourse:
    """`hw` has a code answer, which its test compares with a word, and a written answer."""

    def __init__(self, root):
        self.root = root
        for folder in ("source/hw", "data", "helpers"):
            (root / folder).mkdir(parents=True, exist_ok=True)
        (root / "nbgrader_config.py").write_text(CONFIG)
        self.course = open_course(root)
        self.has_package = False
        self.author()

    def author(self, wanted="right", test_points=6, essay_points=10, wording="Explain.", more=()):
        cells = [
            tracked(v4.new_code_cell("pass"), "code", solution=True),
            tracked(v4.new_code_cell(f"# {wanted}"), "check", grade=True, locked=True, points=test_points),
            tracked(v4.new_markdown_cell(wording), "question", locked=True),
            tracked(v4.new_markdown_cell("So."), "essay", solution=True, grade=True, points=essay_points),
            *more,
        ]
        kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
        write(v4.new_notebook(cells=cells, metadata={"kernelspec": kernel}), self.root / "source/hw/hw.ipynb")

    def submit(self, student, code="right", essay="Because.", time=None):
        folder = self.course.folder("submitted", "hw", student)
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "hw.ipynb").write_text(json.dumps([code, essay]))
        if time:
            (folder / "timestamp.txt").write_text(f"{time} UTC")

    def grade(self, force=False, take_up=True):
        """The students who were due."""
        if take_up:
            take_up_edits(self.course, "hw")
        due = find_due(self.course, "hw", self.course.students("submitted", "hw"), force)
        if due:
            with open_store(self.course, "hw", due) as store:
                for student in due:
                    self._grade_one(store, student)
        return due

    def _grade_one(self, store, student):
        code, essay = json.loads((self.course.folder("submitted", "hw", student) / "hw.ipynb").read_text())
        if code == UNREADABLE:
            store.fail(student, "It is not a notebook.")
            return
        (check,) = [slot for slot in store.assignment.masters[0].slots if slot.name == "check"]
        record = Record(filename="hw.ipynb", answers={"code": code})
        record.verdicts["check"] = Verdict("right", check.points if check.source == f"# {code}" else 0, "")
        if essay:
            record.answers["essay"] = essay
        if code == NEEDS_A_PACKAGE and not self.has_package:
            record.holds = ["Install it."]
        store.save(student, Graded(records={"hw": record}, files={"hw.ipynb": b"{}"}))

    def mark(self, student, points, comment=None, cell="essay", answer="essay"):
        """As Formgrader does."""
        with open_gradebook(self.course) as gradebook:
            grade = gradebook.find_grade(cell, "hw", "hw", student)
            grade.manual_score = points
            grade.needs_manual_grade = points is None and grade.auto_score is None
            gradebook.find_comment(answer, "hw", "hw", student).manual_comment = comment
            gradebook.db.commit()

    def flagged(self):
        """The students whom Formgrader's gradebook shows as needing a manual grade."""
        with open_gradebook(self.course) as gradebook:
            return {row.student_id for row in gradebook.assignment_submissions("hw") if row.needs_manual_grade}

    def standings(self):
        return read_standings(self.course, "hw").students

    def result(self, student):
        standing = self.standings()[student]
        return standing.status, standing.score if standing.has_score else None
