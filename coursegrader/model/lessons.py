"""The course's lessons, and their numbered sections."""

import re
from contextlib import suppress
from pathlib import Path

from coursegrader.model.course import Course
from coursegrader.model.errors import CourseError
from coursegrader.model.notebooks import Cell, read_cells, text_of

_NUMBERED_HEADING = re.compile(r"^#+ +(\d+(?:\.\d+)*)\.? +(.*)$", re.MULTILINE)


def lesson_notebooks(course: Course) -> list[Path]:
    notebooks = []
    for name in course.settings.lessons:
        path = course.root / name
        if path.is_dir():
            notebooks += sorted(path.glob("*.ipynb"))
        elif path.suffix == ".ipynb" and path.exists():
            notebooks.append(path)
    return notebooks


def cells_of(notebooks: list[Path]) -> list[Cell]:
    """A lesson that is damaged or half saved must not stop anyone's feedback."""
    cells = []
    for path in notebooks:
        with suppress(CourseError):
            cells += read_cells(path)
    return cells


def sections(course: Course) -> dict[str, list[str]]:
    """The titles of the headings that have each number."""
    titles: dict[str, list[str]] = {}
    for cell in cells_of(lesson_notebooks(course)):
        if cell["cell_type"] == "markdown":
            for number, title in _NUMBERED_HEADING.findall(text_of(cell)):
                titles.setdefault(number, []).append(title)
    return titles


def section_titles(course: Course) -> dict[str, str]:
    """By number, for each number that only one heading has."""
    return {number: titles[0] for number, titles in sections(course).items() if len(titles) == 1}
