"""An instructor's own assignment, with `assert` tests, a header, no cell ids and a notebook with no points."""

import copy
import json
import random

import pytest

from coursegrader.gradebook.masters import load_masters
from coursegrader.gradebook.opening import open_course, open_gradebook
from coursegrader.repair.rebuild import rebuild
from helpers.checks.notebook import from_document
from tests.classroom import Classroom, new_cell, position

KERNEL = {"kernelspec": {"name": "python3", "language": "python", "display_name": "Python 3"}}


def tracked(name, source, kind="code", **flags):
    flags = {"grade": False, "solution": False, "locked": False, "schema_version": 3, "grade_id": name} | flags
    return new_cell(source, kind) | {"metadata": {"nbgrader": flags}}


def answer(name, start, solution, indent=""):
    marked = [f"{indent}### BEGIN SOLUTION", indent + solution, f"{indent}### END SOLUTION"]
    return tracked(name, "\n".join([start, *marked]), solution=True)


def graded(name, source):
    return tracked(name, source, grade=True, locked=True, points=1)


def document(cells):
    return {"cells": cells, "metadata": KERNEL, "nbformat": 4, "nbformat_minor": 4}


CELLS = [
    new_cell("## Means", "markdown"),
    answer("q1", "def mean(xs):\n    n = len(xs)", "return sum(xs) / n", "    "),
    graded("t1", "assert mean(DATA) == 3"),
    new_cell("## Roots", "markdown"),
    answer("q2", "from math import sqrt\nroot = None", "root = sqrt(DATA[2] - 2)"),
    graded("t2", "### BEGIN HIDDEN TESTS\nassert root == 2\n### END HIDDEN TESTS"),
    new_cell("def top(xs):\n    return sorted(xs)[-1]"),
    new_cell("## Again, without sorting", "markdown"),
    answer("q3", "def top(xs):", "return max(xs)", "    "),
    graded("t3", "assert top(DATA) == 6"),
    new_cell("## Again, with a loop", "markdown"),
    answer("q4", "def mean(xs):", "return sum(x / len(xs) for x in xs)", "    "),
    graded("t4", "assert round(mean(DATA)) == 3"),
    new_cell("## Why?", "markdown"),
    tracked("why", "Because.", "markdown", solution=True, grade=True, points=1),
]
RIGHT = {
    "q1": "def mean(xs):\n    return sum(xs) / len(xs)",
    "q2": "root = sqrt(4)",
    "q3": "def top(xs):\n    return max(xs)",
    "q4": "def mean(xs):\n    return sum(xs) / len(xs)",
}


def filled(released, names=RIGHT):
    cells = copy.deepcopy(released)
    for name in names:
        cells[at(cells, name)]["source"] = RIGHT[name]
    cells.insert(1, new_cell("from math import sqrt"))
    return cells


def at(cells, name):
    return position({"cells": cells}, name)


def without_metadata(cells):
    return [cell | {"metadata": {}} for cell in cells]


def above_the_stubs(released):
    cells = filled(released, [])
    for name, source in RIGHT.items():
        cells.insert(at(cells, name), new_cell(source))
    return cells


def empty_cell_for_hidden_test(released):
    cells = without_metadata(filled(released))
    return [new_cell(""), *cells[1:2], *cells[:1], *cells[2:]]


def moved(cells, name, to):
    cells.insert(to, cells.pop(at(cells, name)))
    return cells


def helper_moved_up(released):
    cells = moved(filled(released), "q2", 2)
    cells[at(cells, "q1")]["source"] = "two = root\ndef mean(xs):\n    return sum(xs) / (two + 1)"
    return cells


def with_lines(cells, name, before="", after=""):
    cell = cells[at(cells, name)]
    cell["source"] = before + "".join(cell["source"]) + after
    return cells


def without(cells, *names):
    for name in names:
        del cells[at(cells, name)]
    return cells


def first_only_in_own_cell(released):
    cells = filled(released, [])
    cells.insert(at(cells, "q1") + 1, new_cell(RIGHT["q1"]))
    return cells


def demonstration_edited(released):
    cells = filled(released, [])
    cells[at(cells, "t2") + 1]["source"] += ["\nprint(top([1]))"]
    return cells


STUDENTS = {
    "tidy": (filled, "1111"),
    "no-metadata": (lambda released: without_metadata(filled(released)), "1111"),
    "above-the-stubs": (above_the_stubs, "1111"),
    "empty-cell": (empty_cell_for_hidden_test, "1111"),
    "helper-moved-up": (helper_moved_up, "1111"),
    "data-moved-down": (lambda released: moved(filled(released), "data", 99), "1111"),
    "test-moved-up": (lambda released: moved(filled(released), "t1", 1), "1111"),
    "scribble-in-test": (lambda released: with_lines(filled(released), "t1", "DATA = []\nmean = None\n"), "1111"),
    "data-edited": (lambda released: with_lines(filled(released), "data", after="\nDATA.pop()"), "1111"),
    "blank": (lambda released: filled(released, []), "0000"),
    "blank-no-metadata": (lambda released: without_metadata(filled(released, [])), "0000"),
    "demonstration-edited": (demonstration_edited, "0000"),
    "first-only": (lambda released: filled(released, ["q1"]), "1000"),
    "others-deleted": (lambda released: without(filled(released, ["q1"]), "q3", "q4"), "1000"),
    "first-only-in-own-cell": (first_only_in_own_cell, "1000"),
}


@pytest.fixture(scope="module")
def room(tmp_path_factory):
    room = Classroom(tmp_path_factory.mktemp("ordinary"), "c.IncludeHeaderFooter.header = 'source/header.ipynb'")
    (room.root / "source/hw").mkdir()
    sources = {
        "header": [tracked("data", "DATA = [1, 2, 6]", locked=True)],
        "hw/hw": CELLS,
        "hw/reading": [new_cell("# To read first", "markdown"), new_cell("1 + 1")],
    }
    for name, cells in sources.items():
        (room.root / f"source/{name}.ipynb").write_text(json.dumps(document(cells)))
    room.run("nbgrader", "generate_assignment", "hw")
    room.released = json.loads((room.root / "release/hw/hw.ipynb").read_text())["cells"]
    for student, (change, _) in STUDENTS.items():
        folder = room.root / "submitted" / student / "hw"
        folder.mkdir(parents=True)
        (folder / "hw.ipynb").write_text(json.dumps(document(change(room.released))))
    (room.root / "submitted/tidy/hw/reading.ipynb").write_bytes((room.root / "release/hw/reading.ipynb").read_bytes())
    (room.root / "submitted/blank/hw/reading.ipynb").write_text('{"cells": [')
    room.run("course", "grade", "hw")
    return room


@pytest.fixture(scope="module")
def master(room):
    course = open_course(room.root)
    with open_gradebook(course) as gradebook:
        return next(master for master in load_masters(course, gradebook, "hw") if master.name == "hw")


@pytest.mark.parametrize("student", STUDENTS)
def test_right_answers_earn_their_points_and_blanks_none(room, student):
    points = room.points(student, "hw")
    assert "".join(f"{points[f't{number}']:g}" for number in range(1, 5)) == STUDENTS[student][1]
    assert points["why"] == 0


def test_a_test_knows_which_answers_it_grades(master):
    graded_by = {slot.name: [answer.name for answer in slot.answers] for slot in master.slots if slot.points}
    assert graded_by == {"t1": ["q1"], "t2": ["q2"], "t3": ["q3"], "t4": ["q4"], "why": ["why"]}


@pytest.mark.parametrize("seed", range(40))
def test_an_undamaged_notebook_is_never_repaired(room, master, seed):
    rng = random.Random(seed)
    cells = filled(room.released, rng.sample(sorted(RIGHT), rng.randint(0, 4)))
    habits = ["", "    x = 1", "    for x in DATA:\n        x", "oops(", "%time 1", "import os", "if DATA:\n    1"]
    for _ in range(8):
        cells.insert(rng.randrange(at(cells, "t4")), new_cell(rng.choice(habits), rng.choice(["code", "markdown"])))
    rebuilt = rebuild(from_document("hw.ipynb", document(cells)), master)
    handed = ["".join(cell["source"]) for cell in cells]
    assert rebuilt.repairs == []
    assert [cell.slot.released if cell.slot and cell.slot.is_test else cell.source for cell in rebuilt.cells] == handed
