"""An author's errors are refused in a sentence that names the cell, and `course tabulate` mends what it can."""

import nbformat
import pytest
from nbformat import v4

from coursegrader.authoring.tabulate import tabulate
from coursegrader.authoring.vet import vet
from coursegrader.model.errors import CourseError
from tests.course_files import ASSIGNMENTS

PROMPT = "### Exercise 1. Doubling (4 points)"
ANSWER = "def double(x):\n    return 2 * x"
TEST = """from helpers import checks
check = checks.Check("double", points=4)
check.visible(x=int(open("../x.txt").read())).gives(6)
check.run()"""


def write(folder, prompt=PROMPT, answer=ANSWER, test=TEST):
    cells = [
        v4.new_markdown_cell(prompt),
        v4.new_code_cell(answer, metadata={"nbgrader": {"grade_id": "double", "solution": True}}),
        v4.new_code_cell(test, metadata={"nbgrader": {"grade_id": "double_test", "grade": True, "points": 4}}),
    ]
    (folder / "x.txt").write_text("3")
    (folder / "a").mkdir()
    nbformat.write(v4.new_notebook(cells=cells), folder / "a/a.ipynb")
    return folder / "a/a.ipynb"


@pytest.mark.parametrize("path", ASSIGNMENTS, ids=lambda path: path.stem)
def test_the_courses_own_assignments_pass(path):
    assert vet(path) is None


@pytest.mark.parametrize(
    ("cells", "words"),
    [
        ({"test": TEST.replace(".gives(6)", "")}, "double_test has a case without values"),
        ({"answer": ANSWER.replace("2 *", "3 *")}, "double_test does not give the solution full marks"),
        ({"test": TEST.replace("points=4", "points=5")}, "double_test is worth 4 points, but its check says 5"),
        ({"test": TEST.replace(", points=4", "")}, "double_test is worth 4 points"),
        ({"prompt": PROMPT.replace("4", "7")}, "its heading says 7"),
    ],
)
def test_what_tabulating_mends_is_refused_until_then(tmp_path, cells, words):
    path = write(tmp_path, **cells)
    with pytest.raises(CourseError, match=words):
        vet(path)
    assert tabulate(path)[1] == []
    vet(path)
    assert tabulate(path) == ([], [])


@pytest.mark.parametrize(
    ("cells", "words"),
    [
        ({"answer": ANSWER + " +"}, "the cell double has a syntax error at line 2"),
        ({"test": TEST + ")"}, "the cell double_test has a syntax error at line 4"),
        ({"answer": ANSWER.replace("double", "twice")}, "the cell double does not define double"),
        ({"test": TEST.replace('"double"', '"doubel"')}, "double_test checks doubel, which no answer defines"),
        ({"test": TEST.replace("check.run()", "")}, "double_test does not run"),
        ({"test": "double = 1\n" + TEST}, "would overwrite the answer double"),
    ],
)
def test_a_broken_cell_is_named(tmp_path, cells, words):
    with pytest.raises(CourseError, match=words):
        vet(write(tmp_path, **cells))


def test_an_ordinary_assignment_is_not_run(tmp_path):
    path = write(
        tmp_path, answer="def double(x): return ___ fill in", test="!touch ran\nopen('ran', 'w')\nassert double(1)"
    )
    vet(path)
    assert not (path.parent / "ran").exists()


def test_a_mistake_takes_its_hint_from_its_docstring(tmp_path):
    path = write(tmp_path)
    (tmp_path / "a_answers.py").write_text(
        'class double:\n    def square(x):\n        "It is x²."\n        return x * x', "utf-8"
    )
    vet(path)
    assert tabulate(path) == (["double"], [])
    assert 'check.mistake("square", "It is x².")' in nbformat.read(path, 4).cells[2].source
