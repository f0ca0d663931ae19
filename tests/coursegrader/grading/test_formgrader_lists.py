"""Our quicker ways to Formgrader's lists and pages, against nbgrader's own."""

import shutil

import pytest
from nbgrader.apps.api import NbGraderAPI

from coursegrader.gradebook.formgrader.colouring import highlight
from coursegrader.gradebook.formgrader.lists import QuickLists, with_failed_tests
from coursegrader.gradebook.opening import open_gradebook
from tests.coursegrader.grading.tiny_course import TinyCourse


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    room = TinyCourse(tmp_path_factory.mktemp("course"))
    for student, code in {"right": "right", "wrong": "wrong", "also-wrong": "wrong", "gone": "right"}.items():
        room.submit(student, code)
    room.grade()
    shutil.rmtree(room.course.folder("autograded", "hw", "gone"))
    return room.course


def test_submissions_come_in_nbgraders_order(course):
    ours = QuickLists(course.folders, config=course.config).get_notebook_submission_indices("hw", "hw")
    assert len(ours) == 3
    assert ours == NbGraderAPI(course.folders, config=course.config).get_notebook_submission_indices("hw", "hw")


def test_failed_tests_are_those_that_nbgrader_finds(course):
    with open_gradebook(course) as gradebook:
        notebook = gradebook.find_notebook("hw", "hw")
        failing = {copy.id for copy in notebook.submissions if copy.failed_tests}
        assert len(failing) == 2
        assert with_failed_tests(gradebook, notebook) == failing


@pytest.mark.parametrize("is_answer", [True, False])
def test_a_long_answer_is_coloured_and_a_long_test_is_not(is_answer):
    page = highlight("x = '<script>'\n" * 200, metadata={"nbgrader": {"grade": True, "solution": is_answer}})
    assert ('<span class="' in page) == is_answer
    assert page.count("&lt;script&gt;") == 200
