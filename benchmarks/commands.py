"""Every command of a term, in the order of use, on a synthetic class with two problem sets and a lab."""

import json
import shlex
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from benchmarks.common import PeakMemory, Timing, synthetic_notebooks, timed
from coursegrader.authoring.synthetic import SyntheticClass
from coursegrader.gradebook.opening import open_course
from coursegrader.marking import offline
from coursegrader.marking.desk import Desk
from coursegrader.marking.question import Change, Mark, State
from coursegrader.model import stored

DOWNLOADED = ("ps3", "lab1")
COLLECTED = "ps5"
ASSIGNMENTS = (*DOWNLOADED, COLLECTED)
_STAMP = "2027-02-24 12:00:00.000000 UTC"


class Term:
    def __init__(self, root: Path, size: int) -> None:
        self.root = root
        self.size = size
        self.timings: dict[str, Timing] = {}
        self.megabytes = 0.0
        """The most memory that grading took."""

    def run(self, command: str, note: str = "") -> None:
        self.timings[f"`{command}`{note}"] = timed(self.root, *shlex.split(command))

    def prepare(self) -> None:
        self.root.mkdir()
        self.run("course init .")
        self.run("course demo")
        self.run("course tabulate lab1")
        for assignment in ASSIGNMENTS:
            self.run(f"nbgrader generate_assignment {assignment} --force")
        self.run("course handout handout.zip")
        self.run("course solutions lab1 -o solutions.ipynb")
        self.run("nbgrader generate_solution lab1")
        self.run(f"nbgrader release_assignment {COLLECTED}")

    def take_in(self) -> None:
        self._write_canvas_gradebook()
        self.run("course roster canvas.csv")
        for assignment in DOWNLOADED:
            self._write_canvas_download(assignment)
            self.run(f"course import {assignment} {assignment}.zip")
        self._hand_in_by_exchange(COLLECTED)
        self.run(f"nbgrader collect {COLLECTED}")

    def grade(self) -> None:
        memory = PeakMemory()
        memory.start()
        for assignment in ASSIGNMENTS:
            self.run(f"nbgrader autograde {assignment}")
        memory.is_done = True
        self.megabytes = memory.megabytes
        self.run("nbgrader autograde lab1", ", with nothing new")
        self.run("course grade lab1 --student 1000 --force")

    def decide(self) -> None:
        self.run("course status")
        self.run("course status lab1")
        self.run("course deadline lab1 '2027-02-24 18:00'")
        self.run("course extend lab1 1000 --days 2")
        self.run("course handed-in lab1 1000 '2027-02-28 09:00'")
        self.run("course excuse lab1 1000")
        self.run("course drop lab1 fracture_test")
        self.run("course drop lab1 fracture_test --undo")

    def mark(self) -> None:
        self.run("course split lab1 Synthetic")
        for assignment in ASSIGNMENTS:
            self._write_marks(assignment, points=1)
            self.run(f"course merge {assignment} marks.json")
        self._write_marks("lab1", points=2)
        self.run("course merge lab1 marks.json", ", which changes every mark")
        self.run("course history lab1")
        self.run("course undo lab1 2")

    def give_back(self) -> None:
        self.run("course report lab1")
        self.run("course feedback lab1 -o feedback.zip")
        self.run("course grade lab1", ", with nothing new")
        self.run(f"nbgrader generate_feedback {COLLECTED}")
        self.run(f"nbgrader release_feedback {COLLECTED}")
        self.run("course export --into canvas.csv -o filled.csv")
        self.run("nbgrader export")
        self.run("course update")

    def _write_canvas_gradebook(self) -> None:
        titles = [f"{assignment} ({number})" for number, assignment in enumerate(ASSIGNMENTS, 1)]
        rows = [f"Student,ID,Section,{','.join(titles)}", "    Points Possible,," + ",100.00" * len(titles)]
        rows += [f"Synthetic,{1000 + k},S1" + "," * len(titles) for k in range(self.size)]
        (self.root / "canvas.csv").write_text("\n".join(rows), "utf-8")

    def _write_canvas_download(self, assignment: str) -> None:
        students = SyntheticClass(self.root, assignment)
        with ZipFile(self.root / f"{assignment}.zip", "w", ZIP_DEFLATED) as download:
            for student, notebook in synthetic_notebooks(students, self.size, seed=self.size):
                download.writestr(f"synthetic_{student}_{student}0_{assignment}.ipynb", json.dumps(notebook))

    def _hand_in_by_exchange(self, assignment: str) -> None:
        students = SyntheticClass(self.root, assignment)
        for student, notebook in synthetic_notebooks(students, self.size, seed=self.size):
            folder = self.root / "exchange/inference/inbound" / f"{student}+{assignment}+{_STAMP}"
            folder.mkdir(parents=True)
            (folder / f"{assignment}.ipynb").write_text(json.dumps(notebook), "utf-8")
            (folder / "timestamp.txt").write_text(_STAMP, "utf-8")
            (folder / "submission_secret.txt").write_text(student, "utf-8")

    def _write_marks(self, assignment: str, points: float) -> None:
        """What an offline page saves once every answer is marked."""
        desk = Desk(open_course(self.root), assignment)
        mark = Mark(State.MARKED, adjustment=points, comment="A synthetic comment.")
        marks = []
        for heading in desk.headings():
            for row in desk.sheet(heading.key).rows:
                marks.append(offline.Posted(heading.key, Change(row.id, row.answer, mark, "Synthetic", [row.mark])))
        stored.save(self.root / "marks.json", offline.Returned(desk.book.id, assignment, marks), offline.FORMAT)
