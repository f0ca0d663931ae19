"""`course demo`: a small synthetic class, graded by the real `nbgrader autograde` in a scratch folder."""

import random
import subprocess
import sys
import tempfile
from pathlib import Path

from traitlets import Unicode
from traitlets.config import Configurable

from coursegrader.authoring.synthetic import SyntheticClass
from coursegrader.gradebook.opening import open_course
from coursegrader.gradebook.standings import read_standings
from coursegrader.model.errors import CourseError
from coursegrader.release.new_course import create_course
from coursegrader.results.feedback import write_feedback
from coursegrader.results.report import write_report


class Demo(Configurable):
    assignment = Unicode("", help="What `course demo` grades unless it is told; empty for the first.").tag(config=True)


def run_demo(assignment: str | None, confine: bool) -> None:
    root = Path(tempfile.mkdtemp(prefix="course-demo-")).resolve()
    create_course(root)
    course = open_course(root)
    assignment = assignment or Demo(config=course.config).assignment or course.assignments()[0]
    course.require(assignment)
    students, rng = SyntheticClass(root, assignment), random.Random(1)
    answers = {"synthetic-right": students.solutions() | students.written(), "synthetic-blank": {}}
    for k in range(1, 9):
        answers[f"synthetic-partly-{k}"] = students.partly_right(rng, 0.35 + 0.06 * k) | students.written()
    for student, filled in answers.items():
        students.submit(root, student, students.notebook(filled))

    print(f"Grading {len(answers)} synthetic students in {root}\n$ nbgrader autograde {assignment}", flush=True)
    command = [sys.executable, "-m", "nbgrader", "autograde", assignment, f"--Grading.confine={confine}"]
    if subprocess.run(command, cwd=root, check=False).returncode:
        raise CourseError("Grading failed. The demo runs only the course's own code, so --unconfined is safe to add.")

    print(f"\n{'student':<22}{'autograded':>12}  status")
    standings = read_standings(course, assignment)
    most = sum(exercise.table.points for exercise in students.exercises.values())
    for standing in sorted(standings.students.values(), key=lambda standing: -standing.score):
        print(f"{standing.student:<22}{standing.score:>7g} / {most:g}  {standing.status}")
    print(f"\nClass report:  {write_report(course, assignment).as_uri()}")
    print(f"Feedback page: {write_feedback(course, assignment)['synthetic-partly-3'][0].as_uri()}")
    print(f"\nTo mark their written answers, run `course mark {assignment}` in {root}")
