"""The report's alike pairs, laid out side by side."""

from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter

from coursegrader.authoring.exercises import answers_file
from coursegrader.gradebook.items import Outline
from coursegrader.model.course import Course
from coursegrader.model.lessons import cells_of, lesson_notebooks
from coursegrader.model.notebooks import text_of
from coursegrader.model.standing import Standing
from coursegrader.results.likeness import Answer, Pair, Spans, Work, alike_pairs
from coursegrader.results.passages import readable
from helpers.checks.verdict import Status as Outcome

PAIRS_SHOWN = 50


@dataclass
class Row:
    title: str
    is_code: bool
    sides: list[list[tuple[str, bool]]]
    """Each student's text in pieces, with whether the piece is shared."""


@dataclass
class Comparison:
    labels: list[str]
    reasons: list[str]
    rows: list[Row]


def compare(
    course: Course, assignment: str, outlines: list[Outline], scored: list[Standing]
) -> tuple[list[Comparison], int]:
    """The closest pairs, and how many were found."""
    work = {standing.student: _work(standing, outlines) for standing in scored}
    labels = {standing.student: standing.label for standing in scored}
    items = [item for outline in outlines for item in outline.items]
    titles = {f"{item.notebook}/{cell.name}": item.title for item in items for cell in item.answers}
    pairs = alike_pairs(work, *course_text(course, assignment))
    comparisons = []
    for pair in pairs[:PAIRS_SHOWN]:
        rows = []
        for cell in filter(pair.shared.__contains__, titles):
            answers = [work[student][cell] for student in pair.students]
            sides = [_pieces(answer.text, spans) for answer, spans in zip(answers, pair.shared[cell], strict=True)]
            rows.append(Row(titles[cell], answers[0].is_code, sides))
        comparisons.append(Comparison([labels[student] for student in pair.students], _reasons(pair), rows))
    return comparisons, len(pairs)


def _work(standing: Standing, outlines: list[Outline]) -> Work:
    work = {}
    for outline in outlines:
        record = standing.records[outline.master.name]
        for item in outline.items:
            verdict = record.verdicts.get(item.graded.name)
            for cell in item.answers:
                if cell.name in record.answers:
                    is_wrong = verdict is not None and verdict.status == Outcome.WRONG
                    answer = Answer(readable(record.answers[cell.name]), cell.kind == "code", is_wrong)
                    work[f"{item.notebook}/{cell.name}"] = answer
    return work


def course_text(course: Course, assignment: str) -> tuple[str, str]:
    """The prose and the code of the lessons, the assignment and its listed answers: what anyone might write."""
    cells = cells_of([*course.source_notebooks(assignment), *lesson_notebooks(course)])
    prose = [text_of(cell) for cell in cells if cell["cell_type"] != "code"]
    code = [text_of(cell) for cell in cells if cell["cell_type"] == "code"]
    listed = [answers_file(path) for path in course.source_notebooks(assignment)]
    code += [path.read_text("utf-8") for path in listed if path.is_file()]
    return "\n".join(prose), "\n".join(code)


def _reasons(pair: Pair) -> list[str]:
    if pair.is_identical:
        return ["every answer is the same"]
    reasons = []
    if pair.words:
        reasons.append(f"{pair.words} words in common")
    if pair.code_tokens:
        reasons.append("the same unusual code")
    if pair.mistakes:
        reasons.append(f"the same rare wrong code in {pair.mistakes} of the answers")
    return reasons


def _pieces(text: str, spans: Spans) -> list[tuple[str, bool]]:
    pieces: list[tuple[str, bool]] = []
    position = 0
    for start, end in sorted(spans):
        gap = text[position:start]
        pieces.append((gap, bool(pieces) and len(gap) <= 2 and not any(map(str.isalnum, gap))))
        pieces.append((text[start:end], True))
        position = end
    pieces.append((text[position:], False))
    joined = groupby(filter(itemgetter(0), pieces), key=itemgetter(1))
    return [("".join(piece for piece, _ in run), is_shared) for is_shared, run in joined]
