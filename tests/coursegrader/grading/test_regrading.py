import json

from coursegrader.gradebook.opening import open_course
from coursegrader.results.report import write_report
from tests.classroom import Classroom, contents, new_cell, notebook


def test_grade_brings_tests_scores_and_feedback_up_to_date(tmp_path):
    room = Classroom(tmp_path)
    capped = "def exponential_mle(waits): return 1 / np.mean(waits[:5000])"
    room.submit("a", notebook(exponential_mle=capped, interpretation="It drifts."))
    room.submit("b", notebook())
    room.run("course", "grade", "ps3")
    room.mark("a", 8)
    assert "0 graded, 2 skipped" in room.run("course", "grade", "ps3", cwd=room.root / "source")
    assert "98 of 100" in room.feedback("a")
    page = room.root / "feedback/a/ps3/ps3.html"
    written = page.stat().st_mtime_ns
    room.run("course", "grade", "ps3")
    assert page.stat().st_mtime_ns == written

    source = room.root / "source/ps3/ps3.ipynb"
    new_case = "check.hidden(waits=[1.0] * 5000 + [3.0] * 5000)\\n"
    source.write_text(source.read_text("utf-8").replace("This is the mean", "That is the mean"), "utf-8")
    source.write_text(source.read_text("utf-8").replace("### END HIDDEN", f"{new_case}### END HIDDEN", 1), "utf-8")
    assert "No score is final" in room.run("nbgrader", "autograde", "ps3")
    assert "course tabulate" in room.run("course", "grade", "ps3", status=1)
    assert "updated exponential_mle" in room.run("course", "tabulate", "ps3")
    output = room.run("course", "grade", "ps3")
    assert "a: 98 → 92" in output
    assert "1 scores changed" in output
    assert "Repaired" not in output
    assert "92 of 100" in room.feedback("a")

    release, authored = contents(room.root / "release"), json.loads(source.read_text("utf-8"))
    flags = authored["cells"][0]["metadata"]["nbgrader"] | {"grade_id": "afterthought"}
    authored["cells"].append(new_cell("More.", "markdown") | {"id": "x", "metadata": {"nbgrader": flags}})
    source.write_text(json.dumps(authored))
    assert "afterthought" in room.run("nbgrader", "generate_assignment", "ps3", "--force", status=1)
    assert contents(room.root / "release") == release


def test_a_higher_limit_regrades_and_force_and_student_choose_whom(tmp_path):
    room = Classroom(tmp_path, "c.Grading.submission_mb = 1")
    (room.submit("big", notebook()) / "table.csv").write_bytes(bytes(1_500_000))
    room.submit("small", notebook())
    assert "1 graded, 0 skipped, 1 failed" in room.run("course", "grade", "ps3", status=1)
    room.configure("c.Grading.submission_mb = 2")
    assert "2 graded" in room.run("course", "grade", "ps3")
    assert "1 graded, 0 skipped" in room.run("course", "grade", "ps3", "--force", "--student", "small")
    assert "out of 90" in room.run("course", "drop", "ps3", "interpretation")
    assert "0 graded" in room.run("course", "grade", "ps3")
    assert "90 of 90" in room.feedback("big")
    assert "not counted: Exercise 12" in write_report(open_course(room.root), "ps3").read_text("utf-8")
