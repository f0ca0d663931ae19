"""An author's errors are refused in a sentence that names the cell, and `course tabulate` mends what it can."""

from contextlib import nullcontext

import nbformat
import pytest
from nbformat import v4

from coursegrader.authoring.tabulate import tabulate
from coursegrader.authoring.vet import vet as vet_in
from coursegrader.gradebook.opening import open_course
from coursegrader.model.errors import CourseError
from tests.course_files import ASSIGNMENTS, ROOT

PROMPT = "### Exercise 1. Doubling (4 points)"
ANSWER = "def double(x):\n    return 2 * x"
TEST = """from helpers import checks
check = checks.Check("double", points=4)
check.visible(x=int(open("../x.txt").read())).gives(6)
check.run()"""


def vet(path, *settings):
    root = path.parents[1]
    (root / "nbgrader_config.py").write_text("\n".join([f"c.CourseDirectory.root = {str(root)!r}", *settings]))
    vet_in(open_course(root), path)


def graded(name, test):
    return v4.new_code_cell(test, metadata={"nbgrader": {"grade_id": name, "grade": True, "points": 4}})


def write(folder, prompt=PROMPT, answer=ANSWER, test=TEST, more=()):
    cells = [
        v4.new_markdown_cell(prompt),
        v4.new_code_cell(answer, metadata={"nbgrader": {"grade_id": "double", "solution": True}}),
        graded("double_test", test),
        *more,
    ]
    (folder / "x.txt").write_text("3")
    (folder / "a").mkdir()
    nbformat.write(v4.new_notebook(cells=cells), folder / "a/a.ipynb")
    return folder / "a/a.ipynb"


@pytest.fixture(scope="module")
def course():
    return open_course(ROOT)


@pytest.mark.parametrize("path", ASSIGNMENTS, ids=lambda path: path.stem)
def test_the_courses_own_assignments_pass(course, path):
    assert vet_in(course, path) is None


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
        ({"more": [graded("copy", TEST)]}, "the cell copy checks double, as double_test does"),
    ],
)
def test_a_broken_cell_is_named(tmp_path, cells, words):
    with pytest.raises(CourseError, match=words):
        vet(write(tmp_path, **cells))


def test_hidden_tests_are_known_by_the_courses_own_markers(tmp_path):
    path = write(tmp_path, test=TEST.replace("check.run", "# SECRET\ncheck.hidden(x=1).gives(2)\n# OPEN\ncheck.run"))
    with pytest.raises(CourseError, match="outside its hidden tests"):
        vet(path)
    vet(path, "c.ClearHiddenTests.begin_test_delimeter = 'SECRET'", "c.ClearHiddenTests.end_test_delimeter = 'OPEN'")


@pytest.mark.parametrize(("section", "is_refused"), [("2.1", False), ("2.2", True), ("7.1", False), ("B", False)])
def test_a_section_that_its_lesson_lacks_is_refused(tmp_path, section, is_refused):
    path = write(tmp_path, test=TEST.replace("points=4", f"points=4, section={section!r}"))
    (tmp_path / "notebooks").mkdir()
    nbformat.write(v4.new_notebook(cells=[v4.new_markdown_cell("## 2.1 Twice")]), tmp_path / "notebooks/two.ipynb")
    with pytest.raises(CourseError, match="which no lesson has") if is_refused else nullcontext():
        vet(path)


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
