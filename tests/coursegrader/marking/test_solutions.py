"""Worked solutions hold the answers, run, and nothing else that was hidden."""

import errno
from pathlib import Path

import nbformat
import pytest
from nbformat import v4

from coursegrader.gradebook import solutions
from coursegrader.gradebook.solutions import write_solutions
from coursegrader.model.errors import CourseError
from coursegrader.model.faults import sentence_for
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


def test_on_a_full_disk_the_file_is_named_and_an_older_one_stays(tmp_path, monkeypatch):
    def full(path, content):
        path.touch()
        raise OSError(errno.ENOSPC, "No space left on device")

    room = TinyCourse(tmp_path)
    output = tmp_path / "solved.ipynb"
    output.write_text("older", "utf-8")
    monkeypatch.setattr(solutions, "_solved", lambda *arguments: v4.new_notebook())
    monkeypatch.setattr(Path, "write_bytes", full)
    with pytest.raises(OSError) as raised:
        write_solutions(room.course, "hw", output)
    assert sentence_for(raised.value).startswith(f"{output} cannot be used (No space left on device)")
    assert [path.read_text("utf-8") for path in tmp_path.glob("*solved*")] == ["older"]
