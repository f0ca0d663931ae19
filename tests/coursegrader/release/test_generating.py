import gzip
import json

import pytest

from coursegrader.authoring.vet import vet
from coursegrader.gradebook.given import given_files, refuse_unreleasable
from coursegrader.gradebook.opening import open_course
from coursegrader.model.errors import CourseError
from tests.classroom import Classroom, contents, position

PICTURE = {"image/png": "iVBORw0KGgo="}


@pytest.fixture(scope="module")
def room(tmp_path_factory):
    return Classroom(tmp_path_factory.mktemp("generating"))


@pytest.fixture
def edit(room):
    """Change one cell of ps3's source, for this test alone."""
    path = room.root / "source/ps3/ps3.ipynb"
    original = path.read_bytes()

    def change(name, how):
        notebook = json.loads(path.read_bytes())
        cell = notebook["cells"][position(notebook, name)]
        cell["source"] = "".join(cell["source"])
        how(cell)
        path.write_text(json.dumps(notebook))

    yield change
    path.write_bytes(original)


def replacing(old, new):
    def replace(cell):
        assert old in cell["source"]
        cell["source"] = cell["source"].replace(old, new, 1)

    return replace


ERRORS = {
    "no end": ("gamma_prior", replacing("### END SOLUTION", "")),
    "exposed case": ("gamma_prior_test", replacing("check.visible(", "check.hidden(")),
    "duplicate id": ("gamma_prior", lambda cell: cell["metadata"]["nbgrader"].update(grade_id="exponential_mle")),
}


@pytest.mark.parametrize("error", ERRORS)
def test_an_authors_error_is_named_and_the_old_release_stays(room, edit, error):
    before = contents(room.root / "release/ps3")
    edit(*ERRORS[error])
    named = "exponential_mle" if error == "duplicate id" else "gamma_prior"
    assert named in room.run("nbgrader", "generate_assignment", "ps3", "--force", status=1)
    (sentence,) = room.run("course", "handout", "out.zip", "ps3", status=1).splitlines()
    assert named in sentence
    assert contents(room.root / "release/ps3") == before
    assert not (room.root / "out.zip").exists()


def test_a_picture_in_a_marking_scheme_is_not_released(room, edit):
    def attach(cell, name, before):
        cell["source"] = cell["source"].replace(before, f"![](attachment:{name.replace(' ', '%20')})\n{before}")
        cell["attachments"] = {name: PICTURE}

    edit("interpretation", lambda cell: attach(cell, "scheme.png", "=== END MARK SCHEME"))
    edit("interpretation_prompt", lambda cell: attach(cell, "the question.png", "### Exercise"))
    room.run("nbgrader", "generate_assignment", "ps3", "--force")
    cells = json.loads((room.root / "release/ps3/ps3.ipynb").read_bytes())["cells"]
    assert [name for cell in cells for name in cell.get("attachments", {})] == ["the question.png"]


def test_a_scratch_notebook_that_holds_a_solution_is_refused(room):
    scratch = room.root / "source/ps3/Untitled.ipynb"
    solution = json.loads((room.root / "source/ps3/ps3.ipynb").read_bytes())
    cell = solution["cells"][position(solution, "gamma_prior")]
    cell |= {"metadata": {}, "source": [line for line in cell["source"] if "SOLUTION" not in line]}
    scratch.write_text(json.dumps(solution | {"cells": [cell]}))
    assert "Untitled.ipynb holds a solution" in room.run("nbgrader", "generate_assignment", "ps3", "-f", status=1)
    scratch.unlink()


def untracked(source):
    return lambda cell: cell.update(source=source, metadata={})


def worth(points):
    return lambda cell: cell["metadata"]["nbgrader"].update(grade=True, points=points)


def run_hidden(cell):
    replacing("### END HIDDEN TESTS\ncheck.run()", "check.run()\n### END HIDDEN TESTS")(cell)


def respelt(old, new):
    return lambda cell: cell.update(source=cell["source"].replace(old, new))


SLIPS = {
    "misspelt marker": ("endless_data_test", respelt("HIDDEN TESTS", "HIDDEN TEST"), "does not know the marker"),
    "no marker": ("endless_data_test", respelt("HIDDEN TESTS", ""), "an option outside"),
    "scheme": ("rules", untracked("=== BEGIN MARKING SCHEME ===\nx\n=== END MARKING SCHEME ==="), "marker"),
    "run hidden": ("gamma_prior_test", run_hidden, "without its hidden tests"),
    "scratch answer": ("figure", untracked("def endless_data(): return 'c'"), "endless_data is answered in a cell"),
    "test lost": ("gamma_prior_test", untracked(""), "worth 0 points, but whose heading says 8"),
    "graded twice": ("gamma_prior", worth(8), "worth 16 points"),
    "written points": ("interpretation", worth(12), "worth 12 points, but whose heading says 10"),
}


@pytest.mark.parametrize("slip", SLIPS)
def test_a_slip_that_would_leak_or_misstate_points_is_refused(room, edit, slip):
    name, how, told = SLIPS[slip]
    edit(name, how)
    with pytest.raises(CourseError, match=told):
        refuse_unreleasable(open_course(room.root), "ps3")
        vet(open_course(room.root), room.root / "source/ps3/ps3.ipynb")


def test_a_duplicated_notebook_is_refused(room):
    copy = room.root / "source/ps3/ps3-Copy1.ipynb"
    copy.write_bytes((room.root / "source/ps3/ps3.ipynb").read_bytes())
    with pytest.raises(CourseError, match=r"Copy1\.ipynb is a copy of ps3\.ipynb"):
        refuse_unreleasable(open_course(room.root), "ps3")
    copy.unlink()


def test_copies_of_the_answers_and_compressed_notebooks_are_withheld(room):
    folder = room.root / "source/ps3"
    strays = {
        "old.py": (room.root / "source/ps3_answers.py").read_bytes().replace(b"\n", b"\r\n"),
        "old.ipynb.gz": gzip.compress((folder / "ps3.ipynb").read_bytes()),
        "waits.csv.gz": gzip.compress(b"wait\n3\n"),
    }
    for name, content in strays.items():
        (folder / name).write_bytes(content)
    assert given_files(open_course(room.root), "ps3").files == [folder / "waits.csv.gz"]
    for name in strays:
        (folder / name).unlink()


def test_a_given_cell_that_fails_is_named_in_place_of_the_answer_below(room, edit):
    edit("setup", replacing("import numpy as np", "import numpy as np\nimport only_at_home"))
    with pytest.raises(CourseError, match="The cell setup stops at `import only_at_home`"):
        vet(open_course(room.root), room.root / "source/ps3/ps3.ipynb")


@pytest.mark.parametrize(
    ("setting", "named"),
    [
        ("c.Course.drafts = ['ps3'", "never closed"),
        ("c.Course.drafts = [ps3]", "at line"),
        ("c.Course.drafts = 3", "drafts"),
        ("c.Course.packages = ['seaborn 0.13']", "seaborn 0.13"),
    ],
)
def test_a_wrong_setting_is_named_in_a_sentence(room, setting, named):
    path = room.root / "nbgrader_config.py"
    original = path.read_text("utf-8")
    path.write_text(f"{original}\n{setting}\n", "utf-8")
    try:
        (sentence,) = room.run("course", "handout", "out.zip", "ps3", status=1).splitlines()
    finally:
        path.write_text(original, "utf-8")
    assert named in sentence
