"""False alarms, copies found and speed of the report's alike pairs. In a clone: python -m benchmarks.likeness"""

import random
import time
from functools import cache
from pathlib import Path

from coursegrader.authoring.synthetic import WRITTEN, SyntheticClass
from coursegrader.gradebook.opening import open_course
from coursegrader.results.comparisons import course_text
from coursegrader.results.likeness import Answer, Work, alike_pairs
from tests.coursegrader.results.independent_answers import PARAGRAPHS, SENTENCES

ROOT = Path(__file__).resolve().parent.parent
CLASS_SIZES = (10, 10, 30, 30, 100, 100, 1000)


def synthetic_class(students: SyntheticClass, size: int, rng: random.Random) -> dict[str, Work]:
    solutions = students.solutions()
    work = {}
    for number in range(size):
        answers = students.partly_right(rng, rng.uniform(0.3, 1))
        own = {name: Answer(text, True, text != solutions[name]) for name, text in answers.items()}
        work[f"synthetic-{number}"] = own | {"written": Answer(WRITTEN, False)}
    return work


def writers(texts: list[str]) -> dict[str, Work]:
    """Each has a cell of their own too, so that no two files are identical."""
    return {str(k): {"written": Answer(text, False), "own": Answer(str(k), True)} for k, text in enumerate(texts)}


def main() -> None:
    course, rng = open_course(ROOT), random.Random(1)
    alarms = []
    for assignment in (f"ps{number}" for number in range(1, 9)):
        students = SyntheticClass(ROOT, assignment)
        students.listed_answer = cache(students.listed_answer)
        known = course_text(course, assignment)
        alarms += [len(alike_pairs(synthetic_class(students, size, rng), *known)) for size in CLASS_SIZES]
    print(f"Listed answers: {sum(alarms)} false alarms in {len(alarms)} classes")
    texts = PARAGRAPHS + SENTENCES
    print(f"Independent answers: {len(alike_pairs(writers(texts), '', ''))} false alarms among {len(texts)} students")

    for every in (10, 6, 4):
        found = 0
        for paragraph in PARAGRAPHS:
            copy = " ".join("other" if rng.random() < 1 / every else word for word in paragraph.split())
            found += bool(alike_pairs(writers([*PARAGRAPHS, copy]), "", ""))
        print(f"One word in {every} changed: {found} of {len(PARAGRAPHS)} copies found")

    words = " ".join(PARAGRAPHS).split()
    for size in (250, 1000, 4000):
        starts = [rng.choices(range(len(words)), k=30) for _ in range(size)]
        work = writers([" ".join(word for start in own for word in words[start : start + 5]) for own in starts])
        began = time.process_time()
        alike_pairs(work, "", "")
        print(f"{size} different answers of 150 words: {time.process_time() - began:.1f} s of CPU")


if __name__ == "__main__":
    main()
