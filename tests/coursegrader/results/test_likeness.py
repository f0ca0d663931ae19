"""Every student here is synthetic."""

import random

import pytest

from coursegrader.results.likeness import Answer, alike_pairs
from tests.coursegrader.results.independent_answers import FUNCTIONS, PARAGRAPHS, SENTENCES

UNUSUAL = """def interval(shape, rate, level):
    ends = []
    for target in ((1 - level) / 2, (1 + level) / 2):
        low, high = 0.0, 10 * shape / rate + 10
        while high - low > 1e-12:
            middle = (low + high) / 2
            if special.gammainc(shape, rate * middle) < target:
                low = middle
            else:
                high = middle
        ends.append(low)
    return tuple(ends)"""


def independent(texts, seed=0):
    rng = random.Random(seed)
    work = {}
    for number, text in enumerate(texts):
        own = {name: Answer(f"def {name}:\n    {rng.choice(bodies)}", True) for name, bodies in FUNCTIONS.items()}
        work[f"s{number}"] = own | {"written": Answer(text, False)}
    return work


def listed(work, prose="", code=""):
    return [pair.students for pair in alike_pairs(work, prose, code)]


@pytest.mark.parametrize("size", [2, 4, 8, 16, 28])
def test_students_who_worked_alone_are_not_listed(size):
    for seed in range(5):
        work = independent(random.Random(seed).sample(PARAGRAPHS + SENTENCES, size), seed)
        # The few ways of writing each function here can make two whole files the same by chance.
        assert [pair for pair in listed(work) if work[pair[0]] != work[pair[1]]] == []


def test_a_lightly_reworded_paragraph_is_listed_with_what_it_shares():
    copy = PARAGRAPHS[4].upper().replace("MIXED UP", "confused").replace("LUCK", "chance").replace("HELP", "fix it")
    (pair,) = alike_pairs(independent([*PARAGRAPHS, copy]), "", "")
    assert pair.students == ("s16", "s4")
    shared = {copy[start:end] for start, end in pair.shared["written"][0]}
    assert "TREND" in shared
    assert not shared & {"confused", "chance", "fix"}


def test_quoting_the_course_or_writing_what_everyone_does_is_not_copying():
    assert listed(independent([*PARAGRAPHS, PARAGRAPHS[0]]), prose=PARAGRAPHS[0]) == []
    assert listed(independent(PARAGRAPHS[:1] * 30)) == []


def test_identical_files_are_listed_unless_all_they_hold_is_what_anyone_would_write():
    work = independent([*PARAGRAPHS, SENTENCES[6], "I don't know."])
    work |= {"copy": work["s16"], "terse": work["s17"]}
    assert [(pair.students, pair.is_identical) for pair in alike_pairs(work, "", "")] == [(("copy", "s16"), True)]


def test_unusual_code_is_found_under_other_names_and_comments_under_other_code():
    work = independent(PARAGRAPHS)
    work["s1"]["code"] = Answer(UNUSUAL, True)
    work["s2"]["code"] = Answer(UNUSUAL.replace("middle", "m").replace("ends", "out") + "  # mine", True)
    remark = "# " + PARAGRAPHS[0].replace("\n", "\n# ")
    work["s3"]["code"], work["s4"]["code"] = Answer(f"{remark}\nx = 1", True), Answer(f"f(2)\n{remark}", True)
    assert sorted(listed(work)) == [("s1", "s2"), ("s3", "s4")]


@pytest.mark.parametrize(("mistakes", "pairs"), [(2, []), (5, [("s1", "s2")])])
def test_several_rare_mistakes_are_needed(mistakes, pairs):
    work = independent(PARAGRAPHS + SENTENCES)
    for student in ("s1", "s2"):
        work[student] |= {name: Answer(f"def {name}: return 7", True, True) for name in list(FUNCTIONS)[:mistakes]}
    assert listed(work) == pairs
