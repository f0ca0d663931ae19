"""Feedback on an assignment in nbgrader's usual style, through the exchange."""

import nbformat
import pytest
from nbformat.v4 import new_markdown_cell, new_notebook

from tests.classroom import Classroom
from tests.coursegrader.run.plain_course import tracked

METADATA = {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}}
ANSWER = "def double(x):\n    ### BEGIN SOLUTION\n    return 2 * x\n    ### END SOLUTION"
HIDDEN = "### BEGIN HIDDEN TESTS\nassert double(7) == 14, 'a secret'\n### END HIDDEN TESTS"


def worth(points, name, source):
    return tracked(name, source, grade=True, locked=True, points=points)


@pytest.fixture(scope="module")
def room(tmp_path_factory):
    room = Classroom(tmp_path_factory.mktemp("ordinary"))
    cells = [
        new_markdown_cell("# Part 1\n\n## Doubling (3 points)\n\nWrite `double`."),
        tracked("cell-0a1b", ANSWER, solution=True),
        worth(1, "cell-2c3d", "assert double(1) == 2, 'Twice one is two.'"),
        worth(2, "cell-4e5f", HIDDEN),
    ]
    (room.root / "source/hw").mkdir()
    nbformat.write(new_notebook(cells=cells, metadata=METADATA), room.root / "source/hw/hw.ipynb")
    for command in ("generate_assignment", "release_assignment", "fetch_assignment"):
        room.run("nbgrader", command, "hw")
    fetched = room.root / "assignments/hw"
    handed = nbformat.read(fetched / "hw.ipynb", 4)
    handed.cells[1].source = "def double(x):\n    return x"
    nbformat.write(handed, fetched / "hw.ipynb")
    nbformat.write(new_notebook(), fetched / "Untitled.ipynb")
    room.run("nbgrader", "submit", "hw", "--student", "synthetic")
    room.run("nbgrader", "collect", "hw")
    (room.root / "submitted/emailed/hw").mkdir(parents=True)
    nbformat.write(handed, room.root / "submitted/emailed/hw/hw.ipynb")
    room.run("course", "grade", "hw")
    room.released = room.run("nbgrader", "release_feedback", "hw")
    return room


def test_work_from_outside_the_exchange_is_named_and_stops_nobodys_feedback(room):
    assert "emailed did not submit through the exchange" in room.released
    assert "Releasing feedback for student 'synthetic'" in room.released


def test_a_stray_notebook_does_not_hide_feedback(room):
    assert "feedback ready to be fetched" in room.run("nbgrader", "list", "--cached")


def test_a_failed_test_shows_its_message_under_its_questions_heading(room):
    page = room.feedback("synthetic", "hw")
    assert "Doubling, part 1" in page
    assert "Write <code>double</code>" in page
    assert "Twice one is two." in page
    assert "cell-" not in page
    assert "a secret" not in page


def test_the_plot_that_a_check_saw_is_shown_once(room):
    drawing = "import matplotlib.pyplot as plt\n\ndef draw(n):\n    ### BEGIN SOLUTION\n    {}\n    ### END SOLUTION"
    check = 'from helpers.checks import Check\n\ncheck = Check("draw", plot=True)\ncheck.visible(n=3)\ncheck.run()'
    answer = drawing.format("plt.bar(range(n), range(1, n + 1))")
    cells = [tracked("draw", answer, solution=True), worth(2, "draw_test", check)]
    notebook = new_notebook(cells=cells, metadata=METADATA)
    (room.root / "source/art").mkdir()
    nbformat.write(notebook, room.root / "source/art/art.ipynb")
    (room.root / "source/art_answers.py").write_text("class draw:\n    pass\n", "utf-8")
    room.run("course", "tabulate", "art")
    room.run("nbgrader", "generate_assignment", "art")
    handed = nbformat.read(room.root / "release/art/art.ipynb", 4)
    handed.cells[0].source = drawing.format("plt.bar(range(n), 7)")
    (room.root / "submitted/synthetic/art").mkdir()
    nbformat.write(handed, room.root / "submitted/synthetic/art/art.ipynb")
    room.run("course", "grade", "art")
    page = room.feedback("synthetic", "art")
    assert "0 of 2 points" in page
    assert page.count('<img src="data:image/png;base64,iVBOR') == 1
