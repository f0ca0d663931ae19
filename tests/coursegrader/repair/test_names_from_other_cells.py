"""An answer may use what is defined further down, and a blank one earns nothing by what is defined above."""

import nbformat
import pytest

from tests.classroom import position
from tests.coursegrader.run.plain_course import answer, given, graded, hand_in, plain_course


def check(name, value):
    table = f"check = Check({name!r}, variable=True)\ncheck.visible().gives({value})"
    return graded(f"{name}_test", f"from helpers.checks import Check\n{table}\ncheck.run()")


CELLS = [
    given("example", "size = 4\nprint(size / 2)"),
    answer("size", "size = 2 * 2"),
    check("size", 4),
    answer("mean", "total = 12\nmean = total / 4"),
    check("mean", 3),
    answer("total", "total = 5 + 7"),
    check("total", 12),
]
MEAN = "total = 12\nmean = total / 4"
# The answers, a cell of the student's own with the cell that it follows, and the points for size, mean and total.
STUDENTS = {
    "right": ({"size": "size = 4", "mean": MEAN, "total": "total = 12"}, None, "111"),
    "blank": ({}, None, "000"),
    "from-another-exercise": ({"mean": MEAN, "size": "# No idea about size."}, None, "010"),
    "own-cell-above": ({}, ("example", "size = 4"), "100"),
    "own-cell-below": ({}, ("total_test", "size = 4"), "100"),
    "constant": ({"mean": "mean = 12 / count"}, ("total_test", "count = 4"), "010"),
    "import": ({"mean": "root = math.sqrt(9)\nmean = root"}, ("total_test", "import math"), "010"),
    "chain": ({"mean": "mean = 12 / count", "total": "count = half * 2"}, ("total_test", "half = 2"), "010"),
    "call": ({"mean": "def find(): return 12 / count\nmean = find()"}, ("total_test", "count = 4"), "010"),
    "default": ({"mean": "def find(n=count): return 12 / n\nmean = find()"}, ("total_test", "count = 4"), "010"),
    "in-place": ({"mean": "xs = [1]\nxs.append(last)\nmean = sum(xs) / 2"}, ("total_test", "last = 5"), "010"),
    "set-again": ({"mean": "mean = count\nmean = 1"}, ("total_test", "count = 3"), "000"),
    "scratch": ({"mean": "mean = 3\nmean += later"}, ("total_test", "later = 1"), "010"),
}


@pytest.fixture(scope="module")
def room(tmp_path_factory):
    room = plain_course(tmp_path_factory.mktemp("names"), {"hw": CELLS})
    for student, (answers, own, _) in STUDENTS.items():
        path = hand_in(room, student, **answers) / "hw.ipynb"
        if own:
            notebook = nbformat.read(path, 4)
            notebook.cells.insert(position(notebook, own[0]) + 1, nbformat.v4.new_code_cell(own[1]))
            nbformat.write(notebook, path)
    room.run("nbgrader", "autograde", "hw")
    return room


@pytest.mark.parametrize("student", STUDENTS)
def test_points_go_to_what_the_student_wrote(room, student):
    points = room.points(student, "hw")
    assert "".join(f"{points[f'{name}_test']:g}" for name in ("size", "mean", "total")) == STUDENTS[student][2]
