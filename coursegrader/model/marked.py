"""The answers that marks were given to. They are kept beside the autograded folder, which they outlast."""

from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from coursegrader.model import stored
from coursegrader.model.master import Master
from coursegrader.model.record import Question, Record

FORMAT = 1


@dataclass
class Answer:
    """What a marker has before them when they mark one question."""

    cells: dict[str, str]
    points: float


@dataclass
class Marked:
    answer: Answer
    score: float | None


@dataclass
class MarkedAnswers:
    notebooks: dict[str, dict[str, Marked]] = field(default_factory=dict)


def questions_of(master: Master) -> dict[str, Question]:
    questions = {}
    for slot in master.slots:
        if slot.points is not None:
            answers = slot.answers or [slot]
            questions[slot.name] = Question(slot.points, [answer.name for answer in answers])
    return questions


def answer_in(record: Record, question: Question) -> Answer:
    return Answer({name: record.answers.get(name, "").strip() for name in question.answer_cells}, question.points)


def _path(autograded: Path) -> Path:
    return autograded.with_name(f"{autograded.name}.marked.json")


def load_marked(autograded: Path) -> MarkedAnswers:
    with suppress(stored.Damaged):  # The marks then go back to the marker.
        return stored.load(_path(autograded), MarkedAnswers, FORMAT) or MarkedAnswers()
    return MarkedAnswers()


def save_marked(autograded: Path, marked: MarkedAnswers) -> None:
    stored.save(_path(autograded), marked, FORMAT)
