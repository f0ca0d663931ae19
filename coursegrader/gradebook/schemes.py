"""The questions in `source/` that are marked by hand, with their model answers and marking schemes."""

import json
import re
import textwrap
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from nbgrader.preprocessors import ClearMarkScheme, ClearSolutions

from coursegrader.model.course import Course
from coursegrader.model.errors import CourseError
from coursegrader.model.rubric import Item, Passage, Rubric, passages_of
from coursegrader.model.standing import CellKey

Cell = dict[str, Any]
_COMMENT_SIGN = re.compile(r"^\s*#+ ?")


class Delimiters:
    def __init__(self, course: Course) -> None:
        solutions = ClearSolutions(config=course.config)
        scheme = ClearMarkScheme(config=course.config)
        self.solution = (solutions.begin_solution_delimeter, solutions.end_solution_delimeter)
        self.scheme = (scheme.begin_mark_scheme_delimeter, scheme.end_mark_scheme_delimeter)

    def are_in(self, line: str) -> bool:
        return any(delimiter in line for delimiter in (*self.solution, *self.scheme))

    def scheme_lines(self, lines: list[str]) -> list[int]:
        """The numbers of the lines that are inside a marking scheme."""
        numbers = []
        is_inside = False
        for number, line in enumerate(lines):
            if self.scheme[0] in line or self.scheme[1] in line:
                is_inside = self.scheme[0] in line
            elif is_inside:
                numbers.append(number)
        return numbers

    def worked(self, source: str) -> str:
        """A cell with its solution, and with no marking scheme or delimiter."""
        lines = source.split("\n")
        scheme = self.scheme_lines(lines)
        kept = [line for number, line in enumerate(lines) if number not in scheme and not self.are_in(line)]
        return "\n".join(kept).strip("\n")


@dataclass
class Written:
    path: Path
    notebook: dict[str, Any]
    position: int
    delimiters: Delimiters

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
        return self.delimiters.worked("".join(self.cell["source"]))

    @property
    def _lines(self) -> list[str]:
        return "".join(self.cell["source"]).split("\n")

    def passages(self) -> list[Passage]:
        lines = self._lines
        scheme = [lines[number] for number in self.delimiters.scheme_lines(lines)]
        if self.is_code:
            scheme = [_COMMENT_SIGN.sub("", line) for line in scheme]
        return passages_of(textwrap.dedent("\n".join(scheme)).split("\n"))

    def items(self) -> list[Item]:
        return [passage.item for passage in self.passages() if passage.item]

    def write_scheme(self, passages: list[Passage]) -> None:
        scheme = [line for passage in passages for line in passage.lines]
        if any(map(self.delimiters.are_in, scheme)):
            raise CourseError("An item cannot hold the words that begin or end a solution or a marking scheme.")
        frame = "=== {} ==="
        if self.is_code:
            scheme = [f"# {line}".rstrip() for line in scheme]
            frame = "### {}"
        lines = self._lines
        if numbers := self.delimiters.scheme_lines(lines):
            lines = [line for number, line in enumerate(lines) if number not in numbers]
            lines[numbers[0] : numbers[0]] = scheme
        else:
            # In an answer cell, nbgrader allows a scheme only inside the solution.
            ends = [number for number, line in enumerate(lines) if self.delimiters.solution[1] in line]
            place = ends[-1] if ends else len(lines)
            begin, end = map(frame.format, self.delimiters.scheme)
            lines[place:place] = ["", begin, *scheme, "", end]
        self.cell["source"] = "\n".join(lines).splitlines(keepends=True)
        unfinished = self.path.with_name(f".{self.path.name}")
        unfinished.write_bytes(json.dumps(self.notebook, indent=1, ensure_ascii=False).encode() + b"\n")
        unfinished.chmod(self.path.stat().st_mode)
        unfinished.replace(self.path)


def flags_of(cell: Cell) -> dict[str, Any]:
    return cell["metadata"].get("nbgrader", {})


def written_questions(course: Course, assignment: str) -> dict[CellKey, Written]:
    delimiters = Delimiters(course)
    questions = []
    for path in course.source_notebooks(assignment):
        try:
            notebook = json.loads(path.read_bytes())
        except ValueError as error:
            raise CourseError(f"{path} is not a notebook: {error}.") from error
        for position, cell in enumerate(notebook["cells"]):
            flags = flags_of(cell)
            if flags.get("task") or (flags.get("grade") and flags.get("solution")):
                questions.append(Written(path, notebook, position, delimiters))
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
