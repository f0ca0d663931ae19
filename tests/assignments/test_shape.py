"""What every assignment must have."""

import re

import pytest

from helpers.checks import Check, Question
from tests.assignments.reading import exercises_of
from tests.course_files import ASSIGNMENTS, LESSONS, cells_of


def each(prefix):
    paths = [path for path in ASSIGNMENTS if path.stem.startswith(prefix)]
    return pytest.mark.parametrize("path", paths, ids=lambda path: path.stem)


def prose(path):
    return "\n".join(cell.source for cell in cells_of(path) if cell.cell_type == "markdown")


def tables(path, kind):
    return [exercise.table for exercise in exercises_of(path) if isinstance(exercise.table, kind)]


@each("")
def test_an_assignment_is_worth_100_points_and_has_a_marking_scheme(path):
    assert sum(cell.metadata.nbgrader.get("points", 0) for cell in cells_of(path)) == 100
    assert "BEGIN MARK SCHEME" in prose(path)
    for exercise in exercises_of(path):
        flags = exercise.test_cell.metadata.nbgrader
        assert (flags.grade_id, flags.points) == (f"{exercise.name}_test", exercise.table.points)


@each("ps")
def test_a_set_has_its_exercises_and_questions(path):
    assert len(tables(path, Check)) >= 8
    assert len(tables(path, Question)) >= 3


@each("lab")
def test_a_lab_has_five_steps_with_two_plots(path):
    assert len(tables(path, Check)) >= 5
    assert sum(check.plot for check in tables(path, Check)) >= 2


@each("")
def test_hints_point_at_sections_that_exist(path):
    sections = set(re.findall(r"^## (\d+\.\d+) ", "\n".join(map(prose, LESSONS)), re.MULTILINE))
    for exercise in exercises_of(path):
        hints = getattr(exercise.table, "hints", {})
        assert {exercise.table.section, *(section for _, section in hints.values())} <= sections | {""}
