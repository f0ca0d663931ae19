import json

import pytest

from tests.classroom import Classroom, notebook, synthetic

WRONG = "def gamma_prior(mean, sd): return 1, 1"
RIGHT = notebook(interpretation="It drifts.")
ONE_WRONG = notebook(interpretation="It drifts.", gamma_prior=WRONG)
HALF = synthetic().notebook({"gamma_prior": WRONG})
LEGACY = json.dumps(notebook(interpretation="Café"), ensure_ascii=False).encode("cp1252", "replace")
CASES = {
    "finished-in-a-copy": ({"ps3": HALF, "ps3-Copy1": RIGHT}, "ps3-Copy1.ipynb", "passed over"),
    "older-backup": ({"ps3": RIGHT, "old": ONE_WRONG}, "ps3.ipynb", "passed over"),
    "earlier-draft": ({"ps3": RIGHT, "old": notebook(interpretation="It dri")}, "ps3.ipynb", "passed over"),
    "mended-in-a-copy": ({"ps3": ONE_WRONG, "final": RIGHT}, "final.ipynb", "held"),
    "rewritten-in-a-copy": ({"ps3": RIGHT, "final": notebook(interpretation="No.")}, "ps3.ipynb", "held"),
    "two-renamed": ({"a": RIGHT, "b": ONE_WRONG}, "a.ipynb", "held"),
    "work-in-both": ({"ps3": ONE_WRONG, "b": notebook(exponential_mle="", gamma_summary="")}, "ps3.ipynb", "held"),
    "legacy-copy": ({"ps3": HALF, "final": LEGACY}, "ps3.ipynb", "held"),
    "legacy-beside-blank": ({"ps3": synthetic().notebook({}), "final": LEGACY}, "", "failed"),
}


@pytest.fixture(scope="module")
def room(tmp_path_factory):
    room = Classroom(tmp_path_factory.mktemp("rivals"))
    for student, (files, _, _) in CASES.items():
        folder = room.root / "submitted" / student / "ps3"
        folder.mkdir(parents=True)
        for name, content in files.items():
            (folder / f"{name}.ipynb").write_bytes(content if content is LEGACY else json.dumps(content).encode())
    room.run("nbgrader", "autograde", "ps3", status=1)
    room.rows = room.exported()
    return room


@pytest.mark.parametrize("student", CASES)
def test_the_best_version_is_graded_and_a_doubt_holds_the_score(room, student):
    files, graded, outcome = CASES[student]
    row = room.rows[student]
    if outcome == "failed":
        assert (row["status"], row["cause"]) == ("failed", "final.ipynb is not UTF-8 text, as a notebook must be.")
        return
    record = room.record(student)
    (other,) = {f"{name}.ipynb" for name in files} - {graded}
    assert record["filename"] == graded
    if outcome == "held":
        assert row["status"] == "held"
        assert other in row["cause"]
    else:
        assert (row["status"], room.total(student)) == ("awaiting manual marks", 90)
        assert f"Passed over {other}" in " ".join(record["repairs"])
