"""Reading a marking scheme, and knowing its items again after an edit."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from coursegrader.gradebook.opening import open_course
from coursegrader.gradebook.schemes import written_questions
from coursegrader.model.rubric import Item, Rubric, passages_of
from tests.course_files import ROOT


def items_in(text):
    return [(p.item.points, p.item.words) for p in passages_of(text.split("\n")) if p.item]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("- 2 points: Says why: twice.", [(2, "Says why: twice.")]),
        ("* **1 pt**: Bold\n1. **0,5 Marks:** *Listed*", [(1, "Bold"), (0.5, "*Listed*")]),
        ("- −1 point: Too long\n- +.5 points — A graph\r", [(-1, "Too long"), (0.5, "A graph")]),
        ("- 2 points: Wraps\n  on to here\n  - a private note\n\nAnother", [(2, "Wraps on to here")]),
        ("Give 2 points: be kind\n- 3 days are outside\n- 2 points for the mean", []),
    ],
)
def test_items_are_read_as_people_write_them(text, expected):
    assert items_in(text) == expected


def test_every_written_question_of_the_course_has_a_rubric_that_adds_up():
    course = open_course(ROOT)
    questions = [q for name in course.assignments() for q in written_questions(course, name).values()]
    assert len(questions) >= 8
    for question in questions:
        assert sum(max(item.points, 0) for item in question.items()) == question.points, question.key


WORDS = ["Power is high at 0.42", "Power is low at 0.1", "Names the prior", "Draws it", "Gives a reason for it"]


@given(st.lists(st.lists(st.sampled_from(WORDS), unique=True), max_size=5))
def test_following_an_unchanged_scheme_changes_nothing(schemes):
    rubric = Rubric()
    for words in schemes:
        written = [Item(1, text) for text in words]
        rubric = rubric.following(10, written)
        assert rubric.following(10, written) == rubric
        identifiers = [item.id for item in (*rubric.items, *rubric.lost)]
        assert len(set(identifiers)) == len(identifiers)


@pytest.mark.parametrize(
    ("words", "identifiers"),
    [
        ([WORDS[2], WORDS[1], WORDS[0]], [3, 2, 1]),
        ([WORDS[0], "Something quite different", WORDS[2]], [1, 2, 3]),
        (["New", WORDS[0], "Power is very low at 0.1", WORDS[2]], [4, 1, 2, 3]),
        ([WORDS[1], WORDS[2]], [2, 3]),
        ([WORDS[0], WORDS[1], "One half", "The other half"], [1, 2, 4, 5]),
    ],
)
def test_an_item_is_known_by_its_words_or_else_its_place(words, identifiers):
    rubric = Rubric().following(10, [Item(1, text) for text in WORDS[:3]])
    assert [item.id for item in rubric.following(10, [Item(2, text) for text in words]).items] == identifiers
