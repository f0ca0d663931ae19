"""Pairs of students whose own writing is more alike than chance explains.

Only what is rare in the class, and absent from the course's own text, counts. Each rare thing links at most a few
students, so the work grows in step with the class and not with the number of pairs.
"""

import math
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from itertools import combinations

from coursegrader.results import passages
from coursegrader.results.passages import Passage, Run

LARGEST_RING = 12
"""What more students than this share, or more than half the class, is common knowledge."""
LARGEST_CODE_RING = 4
"""There are fewer ways to write a function than a paragraph."""
FEWEST_WORDS = 25
FEWEST_WORDS_IF_IDENTICAL = 8
FEWEST_CODE_TOKENS = 90
FEWEST_MISTAKES = 3
FALSE_ALARMS = 0.002
"""Pairs in a class that would share such rare mistakes if mistakes were independent. They are not, so it is small."""

Spans = list[tuple[int, int]]


@dataclass(frozen=True)
class Answer:
    text: str
    is_code: bool
    is_wrong: bool = False


Work = dict[str, Answer]
"""One student's answers, by the name of the cell."""


@dataclass
class Pair:
    students: tuple[str, str]
    is_identical: bool = False
    words: int = 0
    code_tokens: int = 0
    mistakes: int = 0
    shared: dict[str, tuple[Spans, Spans]] = field(default_factory=dict)
    """For each answer to look at, what is alike in the first student's text and in the second's."""

    @property
    def weight(self) -> tuple[bool, float]:
        evidence = self.words / FEWEST_WORDS + self.code_tokens / FEWEST_CODE_TOKENS + self.mistakes / FEWEST_MISTAKES
        return self.is_identical, evidence

    def show(self, cell: str, first: Spans, second: Spans) -> None:
        earlier = self.shared.get(cell, ([], []))
        self.shared[cell] = earlier[0] + first, earlier[1] + second


@dataclass
class _Overlap:
    cell: str
    first: Spans
    second: Spans
    length: int
    """Of the shorter passage."""

    @property
    def size(self) -> int:
        return min(len(self.first), len(self.second))


def alike_pairs(class_work: dict[str, Work], course_prose: str, course_code: str) -> list[Pair]:
    """The most alike first."""
    ring = min(LARGEST_RING, max(3, len(class_work) // 2))
    known_words = {*passages.words(course_prose).runs, *passages.remarks(course_code).runs}
    known_code = set(passages.code(course_code).runs)
    words, remarks, code = cache(passages.words), cache(passages.remarks), cache(passages.code)
    prose = _overlaps(class_work, False, words, known_words, ring)
    comments = _overlaps(class_work, True, remarks, known_words, ring)
    programs = _overlaps(class_work, True, code, known_code, min(ring, LARGEST_CODE_RING))
    mistakes = _shared_mistakes(class_work, code, ring)

    pairs = []
    for students in sorted({*prose, *comments, *programs, *mistakes}):
        pair = Pair(students, is_identical=class_work[students[0]] == class_work[students[1]])
        if pair.is_identical:
            written = _telling(prose[students] + comments[students], FEWEST_WORDS_IF_IDENTICAL)
        else:
            # A written answer is judged alone. Comments are short, so all of a notebook's are judged together.
            written = [overlap for overlap in prose[students] if _telling([overlap], FEWEST_WORDS)]
            written += _telling(comments[students], FEWEST_WORDS)
        coded = [overlap for overlap in programs[students] if _telling([overlap], FEWEST_CODE_TOKENS)]
        pair.words = sum(overlap.size for overlap in written)
        pair.code_tokens = sum(overlap.size for overlap in coded)
        if written or coded or _beyond_chance(mistakes[students], len(class_work)):
            for overlap in written + coded:
                pair.show(overlap.cell, overlap.first, overlap.second)
            for cell in mistakes[students]:
                pair.show(cell, [], [])
            pair.mistakes = len(mistakes[students])
            pairs.append(pair)
    return sorted(pairs, key=lambda pair: pair.weight, reverse=True)


def _large_part(length: int) -> float:
    """Stock phrases can fill half of a short answer, but not of a long one."""
    return min(0.6 * length, 30 + 0.3 * length)


def _telling(overlaps: list[_Overlap], fewest: int) -> list[_Overlap]:
    size = sum(overlap.size for overlap in overlaps)
    if size >= fewest and size >= _large_part(sum(overlap.length for overlap in overlaps)):
        return overlaps
    return []


def _overlaps(
    class_work: dict[str, Work], is_code: bool, read: Callable[[str], Passage], known: set[Run], ring: int
) -> dict[tuple[str, str], list[_Overlap]]:
    by_cell: dict[str, dict[str, Passage]] = defaultdict(dict)
    for student in sorted(class_work):
        for cell, answer in class_work[student].items():
            if answer.is_code == is_code:
                by_cell[cell][student] = read(answer.text)
    overlaps = defaultdict(list)
    for cell, own in by_cell.items():
        holders = defaultdict(list)
        for student, passage in own.items():
            for run in set(passage.runs) - known:
                holders[run].append(student)
        shared = defaultdict(set)
        for run, students in holders.items():
            if len(students) <= ring:
                for pair in combinations(students, 2):
                    shared[pair].add(run)
        for pair, runs in shared.items():
            first, second = own[pair[0]], own[pair[1]]
            length = min(len(first.tokens), len(second.tokens))
            if len(runs) * first.run_length >= _large_part(length):
                overlaps[pair].append(_Overlap(cell, first.covered(runs), second.covered(runs), length))
    return overlaps


def _shared_mistakes(
    class_work: dict[str, Work], read: Callable[[str], Passage], ring: int
) -> dict[tuple[str, str], dict[str, int]]:
    """For each pair, the cells in which they wrote the same wrong code, and how many students did."""
    holders = defaultdict(list)
    for student in sorted(class_work):
        for cell, answer in class_work[student].items():
            if answer.is_code and answer.is_wrong:
                holders[cell, tuple(read(answer.text).tokens)].append(student)
    shared: dict[tuple[str, str], dict[str, int]] = defaultdict(dict)
    for (cell, _), students in holders.items():
        if len(students) <= ring:
            for pair in combinations(students, 2):
                shared[pair][cell] = len(students)
    return shared


def _beyond_chance(mistakes: dict[str, int], class_size: int) -> bool:
    chance = math.prod((students - 1) / (class_size - 1) for students in mistakes.values())
    return len(mistakes) >= FEWEST_MISTAKES and chance * math.comb(class_size, 2) <= FALSE_ALARMS
