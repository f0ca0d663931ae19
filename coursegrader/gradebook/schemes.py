"""The questions in `source/` that are marked by hand, with their model answers and marking schemes."""

import json
import re
import textwrap
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from coursegrader.gradebook.markers import Markers
from coursegrader.model import stored
from coursegrader.model.course import Course
from coursegrader.model.errors import CourseError
from coursegrader.model.notebooks import Cell, flags_of, read_document, text_of
from coursegrader.model.rubric import Item, Passage, Rubric, passages_of
from coursegrader.model.standing import CellKey

_COMMENT_SIGN = re.compile(r"^\s*#+ ?")


@dataclass
class Written:
    path: Path
    notebook: dict[str, Any]
    position: int
    markers: Markers

    @property
    def cell(self) -> Cell:
        return self.notebook["cells"][self.position]

    @property
    def key(self) -> CellKey:
        return self.path.stem, flags_of(self.cell)["grade_id"]

    @property
    def points(self) -> float:
        return float(flags_of(self.cell).get("points") or 0)

    @property
    def is_task(self) -> bool:
        return bool(flags_of(self.cell).get("task"))

    @property
    def is_code(self) -> bool:
        return bool(self.cell["cell_type"] == "code")

    @property
    def worked(self) -> str:
        return self.markers.worked(self._source)

    @property
    def _source(self) -> str:
        return text_of(self.cell)

    def passages(self) -> list[Passage]:
        scheme = self.markers.scheme.text_in(self._source)
        if self.is_code:
            scheme = [_COMMENT_SIGN.sub("", line) for line in scheme]
        return passages_of(textwrap.dedent("\n".join(scheme)).split("\n"))

    def items(self) -> list[Item]:
        return [passage.item for passage in self.passages() if passage.item]

    def write_scheme(self, passages: list[Passage]) -> None:
        scheme = [line for passage in passages for line in passage.lines]
        if any(map(self.markers.are_in, scheme)):
            raise CourseError("An item cannot hold the words that begin or end a solution or a marking scheme.")
        frame = "=== {} ==="
        if self.is_code:
            scheme = [f"# {line}".rstrip() for line in scheme]
            frame = "### {}"
        lines = self._source.split("\n")
        if numbers := self.markers.scheme.lines_in(lines):
            lines = [line for number, line in enumerate(lines) if number not in numbers]
            lines[numbers[0] : numbers[0]] = scheme
        else:
            # In an answer cell, nbgrader allows a scheme only inside the solution.
            ends = [number for number, line in enumerate(lines) if self.markers.solution.end in line]
            place = ends[-1] if ends else len(lines)
            begin, end = map(frame.format, self.markers.scheme)
            lines[place:place] = ["", begin, *scheme, "", end]
        self.cell["source"] = "\n".join(lines).splitlines(keepends=True)
        stored.rewrite(self.path, json.dumps(self.notebook, indent=1, ensure_ascii=False).encode() + b"\n")


def written_questions(course: Course, assignment: str) -> dict[CellKey, Written]:
    markers = Markers(course.config)
    questions = []
    for path in course.source_notebooks(assignment):
        notebook = read_document(path)
        for position, cell in enumerate(notebook["cells"]):
            flags = flags_of(cell)
            if flags.get("task") or (flags.get("grade") and flags.get("solution")):
                questions.append(Written(path, notebook, position, markers))
    return {question.key: question for question in questions}


def edited_schemes(course: Course, assignment: str, rubrics: dict[CellKey, Rubric]) -> dict[CellKey, Rubric]:
    """The new rubric of each question whose marking scheme no longer says what these rubrics do."""
    if not rubrics:
        return {}
    edited = {}
    for key, question in written_questions(course, assignment).items():
        if key in rubrics and (rubric := rubrics[key].following(question.points, question.items())) != rubrics[key]:
            edited[key] = rubric
    return edited
