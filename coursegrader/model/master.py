"""The master of a notebook: its cells with their hidden tests."""

import ast
from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from coursegrader.model.slot import Slot
from helpers.checks.notebook import SavedCell
from helpers.checks.recognising import code_of, dump
from helpers.checks.statements import binds

_FUNCTIONS = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef


@dataclass(eq=False)
class Given:
    """A cell of the instructor's that nbgrader does not track. It is the student's to change."""

    cell_id: str
    kind: str
    released: str


Place = Slot | Given


@dataclass(frozen=True)
class OtherNotebook:
    """Another of the course's notebooks, which a student may hand in by mistake."""

    assignment: str
    name: str
    traits: frozenset[str]


@dataclass
class Master:
    assignment: str
    name: str
    kernelspec: dict[str, str]
    places: list[Place]
    """All the cells that a student is given, in order."""
    given_text: set[str]
    """The text of each untracked cell, in the source and in the release."""
    attachments: dict[str, Any] = field(default_factory=dict)
    """The pictures pasted into the untracked cells, by the cell's text."""
    others: list[OtherNotebook] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.slots = [place for place in self.places if isinstance(place, Slot)]
        _link_answers(self.slots)

    @cached_property
    def texts(self) -> set[str]:
        """Every cell's text that is the instructor's and not the student's."""
        texts = set(self.given_text)
        for slot in self.slots:
            texts |= {slot.released.strip(), slot.handed_out.strip()}
        return texts

    @cached_property
    def statements(self) -> set[str]:
        """Every statement that is the instructor's, dumped."""
        return {dumped for text in self.texts for dumped in code_of(text).dumps}

    @cached_property
    def definitions(self) -> Counter[str]:
        """How many cells define each name in the solved notebook, tests aside."""
        counts: Counter[str] = Counter()
        for place in self.places:
            if place.kind != "code":
                continue
            if isinstance(place, Slot) and place.is_answer:
                counts.update(code_of(place.solution).bound | place.names)
            elif isinstance(place, Given) or not place.is_test:
                counts.update(code_of(place.released).bound)
        return counts

    @cached_property
    def traits(self) -> frozenset[str]:
        ids = {place.cell_id for place in self.places} | {slot.name for slot in self.slots}
        return frozenset((ids | self.texts) - {""})


def traits_of(cells: list[SavedCell]) -> frozenset[str]:
    """The ids and texts by which a notebook can be told from another."""
    traits = set()
    for cell in cells:
        traits |= {cell.grade_id, cell.cell_id, cell.source.strip()}
    return frozenset(traits - {""})


def _link_answers(slots: list[Slot]) -> None:
    """A test grades the nearest answer above that defines each name it uses, or else the answers just above it."""
    latest: dict[str, Slot] = {}
    just_above: list[Slot] = []
    after_a_test = False
    for slot in slots:
        if slot.is_answer:
            just_above = [slot] if after_a_test else [*just_above, slot]
            after_a_test = slot.points is not None
            if slot.kind == "code":
                slot.names = _functions_left_to_write(slot)
                latest |= dict.fromkeys(_added_by_solution(slot) | slot.names, slot)
            if slot.points is not None:
                slot.answers = [slot]
        elif slot.is_test:
            _link_test(slot, latest, just_above)
            after_a_test = True


def _link_test(test: Slot, latest: dict[str, Slot], just_above: list[Slot]) -> None:
    code = code_of(test.source)
    used = {code.checked_name} if code.checked_name else code.used - code.bound
    for name in sorted(used & latest.keys()):
        answer = latest[name]
        answer.names |= {name}
        if answer not in test.answers:
            test.answers.append(answer)
    if not test.answers:
        test.answers = list(just_above)


def _added_by_solution(answer: Slot) -> set[str]:
    given = code_of(answer.released).dumps
    names: set[str] = set()
    for statement in code_of(answer.solution).statements:
        if dump(statement) not in given and not isinstance(statement, ast.Import | ast.ImportFrom):
            names |= binds(statement)
    return names


def _functions_left_to_write(answer: Slot) -> frozenset[str]:
    complete = code_of(answer.solution).dumps
    functions = [statement for statement in code_of(answer.released).statements if isinstance(statement, _FUNCTIONS)]
    return frozenset(function.name for function in functions if dump(function) not in complete)
