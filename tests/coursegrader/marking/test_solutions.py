"""Worked solutions hold the answers, run, and nothing else that was hidden."""

import nbformat
import pytest
from nbformat import v4

from coursegrader.gradebook.solutions import write_solutions
from coursegrader.model.errors import CourseError
from tests.classroom import Classroom
from tests.coursegrader.grading.tiny_course import TinyCourse, tracked


def test_generate_solution_gives_the_run_answers_and_no_secret(tmp_path):
    room = Classroom(tmp_path)
    (room.root / "source/ps3/ps3.py").write_text("### BEGIN HIDDEN TESTS")
    room.run("nbgrader", "generate_solution", "ps3")
    (path,) = (room.root / "solution/ps3").iterdir()
    solved = nbformat.read(path, 4)
    nbformat.validate(solved)
    text = path.read_text("utf-8")
    for secret in (
        ".hidden(",
        "BEGIN",
        "MARK SCHEME",
        "1 point:",
        "hand_in",
        "right form",
        "check.mistake",
        str(room.root),
    ):
        assert secret not in text
    for shown in (
        "return len(waits)",
        "image/png",
        "Model answer",
        "The member's range is a credible interval",
        ") is right.",
    ):
        assert shown in text
    assert all(cell.execution_count for cell in solved.cells if cell.cell_type == "code")


def test_solutions_are_refused_where_they_would_be_handed_out_or_do_not_run(tmp_path):
    room = TinyCourse(tmp_path)
    for output in ("source/hw/hw.ipynb", "release/hw/solved.ipynb", "data/solved.ipynb"):
        with pytest.raises(CourseError, match="every handout"):
            write_solutions(room.course, "hw", tmp_path / output)
    room.author(more=[tracked(v4.new_code_cell("open('litter', 'w'); 1 / 0"), "last", solution=True)])
    with pytest.raises(CourseError, match=r"cell last of hw\.ipynb raises ZeroDivisionError"):
        write_solutions(room.course, "hw", tmp_path / "solved.ipynb")
    assert not [*tmp_path.rglob("litter"), *tmp_path.glob("solved*")]
