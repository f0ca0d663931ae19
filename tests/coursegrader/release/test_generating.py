import json

import pytest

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
