"""What every lesson and assignment must have."""

import re

import pytest

from tests.course_files import ASSIGNMENTS, LESSONS, READINGS, cells_of


def each(paths):
    return pytest.mark.parametrize("path", paths, ids=lambda path: path.stem)


def prose(path):
    return "\n".join(cell.source for cell in cells_of(path) if cell.cell_type == "markdown")


def has_figure(cell):
    return any("image/png" in output.get("data", {}) for output in cell.get("outputs", []))


@each([path for path in LESSONS if not path.stem.startswith("00")])
def test_a_lesson_has_the_parts_of_a_chapter(path):
    number, text, cells = int(path.stem[:2]), prose(path), cells_of(path)
    for part in ["## Objectives", "## Recap", "## References", f"ps{number}.ipynb"]:
        assert part in text
    assert text.count("<details>") >= 3
    assert sum(map(has_figure, cells)) >= 5
    widgets = [cell for cell in cells if "widget-view" in str(cell.get("outputs"))]
    assert 1 <= len(widgets) <= 2
    sections = re.findall(r"^## (\d+\.\d+) ", text, re.MULTILINE)
    assert sections == [f"{number}.{k + 1}" for k in range(len(sections))]


@each(LESSONS)
def test_a_lesson_draws_three_figures_in_code_that_a_student_can_reuse(path):
    drawings = [cell.source for cell in cells_of(path) if has_figure(cell)]
    assert sum("figures." not in source and "style.axes" not in source for source in drawings) >= 3


@each(READINGS + ASSIGNMENTS)
def test_each_figure_is_followed_by_its_description(path):
    cells = cells_of(path)
    captions = [cells[i + 1].source for i, cell in enumerate(cells) if has_figure(cell)]
    for k, caption in enumerate(captions, 1):
        assert re.match(rf"\*\*Figure (\d+\.)?{k}\.\*\* ", caption)
        assert len(caption.split("\n\n")[0].split()) >= 15


@each(READINGS + ASSIGNMENTS)
def test_stored_outputs_hold_no_error_or_warning(path):
    outputs = [output for cell in cells_of(path) for output in cell.get("outputs", [])]
    assert outputs
    assert not [output for output in outputs if output.output_type == "error" or output.get("name") == "stderr"]


@each(READINGS + ASSIGNMENTS)
def test_links_lead_to_files(path):
    targets = re.findall(r"\]\((?!https?:|#)([^)#\s]+\.(?:ipynb|md))", prose(path))
    assert not [target for target in targets if not (path.parent / target).exists()]
