"""The tiny course with a marking scheme, and a marker who works as the page does."""

import json

import nbformat
from nbformat import v4

from coursegrader.marking.desk import Desk
from coursegrader.marking.question import Change, Mark, State
from coursegrader.marking.rubrics import Edit
from coursegrader.model.assignment import Graded
from coursegrader.model.record import Record
from helpers.checks.verdict import Verdict
from tests.coursegrader.grading.tiny_course import TinyCourse, tracked

ESSAY = ("hw", "essay")
ITEMS = ["- 5 points: Names the cause.", "- 3 points: Gives an example.", "- 2 points: Draws a conclusion."]


class MarkedCourse(TinyCourse):
    def __init__(self, root, students=("ada", "bo", "cy")):
        super().__init__(root)
        self.write_scheme(*ITEMS, "", "Be generous about the example.")
        for student in students:
            self.submit(student, essay=f"Because of $x^2$, says {student}.")
        self.grade()
        self.desk = Desk(self.course, "hw")
        self.source = root / "source/hw/hw.ipynb"

    def write_scheme(self, *lines):
        scheme = ["=== BEGIN MARK SCHEME ===", *lines, "=== END MARK SCHEME ==="] if lines else []
        path = self.root / "source/hw/hw.ipynb"
        notebook = nbformat.read(path, 4)
        notebook.cells[3].source = "\n".join(["=== BEGIN SOLUTION ===", "The model.", *scheme, "=== END SOLUTION ==="])
        nbformat.write(notebook, path)

    def _grade_one(self, store, student):
        """Wrong code returns its first word, and what it returns also depends on the test."""
        code, essay = json.loads((self.course.folder("submitted", "hw", student) / "hw.ipynb").read_text())
        (check,) = [slot for slot in store.assignment.masters[0].slots if slot.name == "check"]
        verdict = Verdict("wrong", 0, "It is wrong.", "unrecognised", returned=code.split()[0] + check.source)
        if check.source == f"# {code}":
            verdict = Verdict("right", check.points, "")
        answers = {name: text for name, text in {"code": code, "essay": essay}.items() if text}
        record = Record(filename="hw.ipynb", answers=answers, verdicts={"check": verdict})
        notebook = {"cells": [tracked(v4.new_markdown_cell(essay), "essay", solution=True)]}
        store.save(student, Graded(records={"hw": record}, files={"hw.ipynb": json.dumps(notebook).encode()}))

    def row(self, student):
        return next(row for row in self.desk.sheet(ESSAY).rows if row.name == student)

    def give(self, student, items, marker="Ana", comment="", adjustment=0, seen=None):
        """Mark the answer as it was in the row that was seen."""
        row = seen or self.row(student)
        mark = Mark(State.MARKED, items, adjustment, comment)
        return self.desk.save(ESSAY, Change(row.id, row.answer, mark, marker, [row.mark])).outcome

    def edit(self, item, points, words):
        return self.desk.edit(ESSAY, Edit(self.desk.sheet(ESSAY).scheme.version, item, points, words))

    def essay_scores(self):
        return {student: standing.marks[ESSAY].manual for student, standing in self.standings().items()}
