"""The words that mark off solutions, hidden tests and marking schemes, as nbgrader's settings give them."""

import logging
from typing import NamedTuple

from nbformat import NotebookNode
from nbgrader.preprocessors import ClearHiddenTests, ClearMarkScheme, ClearSolutions
from traitlets.config import Config

_SILENT = logging.Logger(__name__, logging.CRITICAL)


class Region(NamedTuple):
    begin: str
    end: str

    def lines_in(self, lines: list[str]) -> list[int]:
        """The numbers of the lines between its markers."""
        numbers = []
        is_inside = False
        for number, line in enumerate(lines):
            if self.begin in line or self.end in line:
                is_inside = self.begin in line
            elif is_inside:
                numbers.append(number)
        return numbers

    def text_in(self, source: str) -> list[str]:
        lines = source.split("\n")
        return [lines[number] for number in self.lines_in(lines)]


class Markers:
    def __init__(self, config: Config) -> None:
        solutions = ClearSolutions(config=config, log=_SILENT)
        tests = ClearHiddenTests(config=config, log=_SILENT)
        scheme = ClearMarkScheme(config=config, log=_SILENT)
        self.clearers = (solutions, tests, scheme)
        self.solution = Region(solutions.begin_solution_delimeter, solutions.end_solution_delimeter)
        self.tests = Region(tests.begin_test_delimeter, tests.end_test_delimeter)
        self.scheme = Region(scheme.begin_mark_scheme_delimeter, scheme.end_mark_scheme_delimeter)
        self._hiders = [clear(config=config, enforce_metadata=False) for clear in (ClearHiddenTests, ClearMarkScheme)]

    def are_in(self, line: str) -> bool:
        """Whether the line begins or ends a solution or a marking scheme."""
        return any(marker in line for marker in (*self.solution, *self.scheme))

    def worked(self, source: str) -> str:
        """A cell with its solution, and with no marking scheme or marker."""
        lines = source.split("\n")
        scheme = self.scheme.lines_in(lines)
        kept = [line for number, line in enumerate(lines) if number not in scheme and not self.are_in(line)]
        return "\n".join(kept).strip("\n")

    def visible(self, source: str) -> str:
        """A cell without its hidden tests and marking scheme."""
        cell = NotebookNode(source=source, metadata={})
        for hider in self._hiders:
            hider.preprocess_cell(cell, {}, 0)
        return str(cell.source)
