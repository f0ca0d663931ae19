"""What makes a score or a mark out of date, and what does not."""

import json
import os
import shutil
import time

import pytest
from nbformat import v4

from coursegrader.gradebook.deadlines import extend, set_deadline
from coursegrader.gradebook.due import take_up_edits
from coursegrader.gradebook.opening import open_course, open_gradebook
from coursegrader.gradebook.standings import read_standings
from coursegrader.model import digest
from coursegrader.model.adjustments import Drop
from coursegrader.model.errors import CourseError
from coursegrader.model.marked import load_marked
from coursegrader.model.standing import Status
from coursegrader.results.decisions import drop_question
from coursegrader.results.status import student_lines, term_lines
from tests.classroom import contents
from tests.coursegrader.grading.test_final_scores import evening
from tests.coursegrader.grading.tiny_course import CONFIG, UNREADABLE, TinyCourse, tracked

FINAL = (Status.GRADED, 16)
TO_MARK = (Status.AWAITING, 6)


@pytest.fixture
def tiny(tmp_path):
    return TinyCourse(tmp_path / "my course")


@pytest.fixture
def marked(tiny):
    tiny.submit("ada")
    tiny.grade()
    tiny.mark("ada", 10, "Well put.")
    assert tiny.result("ada") == FINAL
    return tiny


def test_a_mark_waits_out_a_failed_upload_and_a_blank_for_its_own_answer(marked):
    marked.submit("ada", code=UNREADABLE)
    marked.grade()
    marked.submit("ada", essay="")
    marked.grade()
    standing = marked.standings()["ada"]
    assert (marked.result("ada"), standing.comments, marked.flagged()) == (TO_MARK, {}, {"ada"})
    assert load_marked(standing.autograded).notebooks["hw"]["essay"].answer.cells == {"essay": "Because."}
    marked.submit("ada")
    marked.grade()
    assert (marked.result("ada"), marked.flagged()) == (FINAL, set())
    assert marked.standings()["ada"].comments == {("hw", "essay"): "Well put."}


@pytest.mark.parametrize("points", [5, 20])
def test_a_mark_out_of_other_points_goes_back_to_the_marker(marked, points):
    marked.author(essay_points=points)
    assert marked.result("ada") == (Status.UNGRADED, None)
    take_up_edits(marked.course, "hw")
    assert marked.result("ada") == (Status.UNGRADED, None)
    marked.grade()
    assert marked.result("ada") == TO_MARK


def test_an_override_of_a_test_is_for_the_code_that_it_tests(marked):
    marked.mark("ada", 4, cell="check", answer="code")
    marked.grade(force=True)
    assert marked.result("ada") == (Status.GRADED, 14)
    marked.submit("ada", code="other")
    marked.grade()
    assert marked.standings()["ada"].to_remark == ["check"]


def test_rewording_a_question_or_copying_the_folder_changes_nothing(marked, tmp_path):
    marked.author(wording="Say why.")
    assert marked.result("ada") == FINAL
    assert marked.grade() == []
    copy = shutil.copytree(marked.root, tmp_path / "copy", copy_function=shutil.copy)
    assert read_standings(open_course(copy), "hw").students["ada"].is_final


def test_files_are_read_only_when_their_status_has_changed(tmp_path, monkeypatch):
    path = tmp_path / "answer"
    path.write_text("one")
    assert digest.Files({"": tmp_path}, [], False).digest.status == "", "it could still change unseen"
    monkeypatch.setattr(time, "time_ns", lambda: 2**62)
    before = digest.Files({"": tmp_path}, [], False).digest
    assert digest.Files({"": tmp_path}, [], False).match(digest.Digest("not read", before.status))
    status = path.stat()
    (tmp_path / "new").write_text("two")
    os.utime(tmp_path / "new", ns=(status.st_atime_ns, status.st_mtime_ns))
    (tmp_path / "new").replace(path)
    assert not digest.Files({"": tmp_path}, [], False).match(before)


def test_reading_writes_nothing(tiny):
    tiny.submit("ada", time="2027-03-20 00:00")
    before = contents(tiny.root)
    assert tiny.result("ada") == (Status.UNGRADED, None)
    assert contents(tiny.root) == before
    tiny.grade()
    set_deadline(tiny.course, "hw", evening(18))
    tiny.mark("ada", 10)
    before = contents(tiny.root)
    assert tiny.result("ada") == (Status.GRADED, 12.8)
    assert contents(tiny.root) == before


def as_format_1(folder):
    record = {"format": 1, "fingerprint": "0", "filename": "hw.ipynb", "repairs": [], "stops": [], "rewritten": []}
    verdict = {"status": "right", "score": 6, "message": "", "cause": "", "section": "", "detail": ""}
    record |= {"verdicts": {"check": verdict}, "answers": {"code": "right", "essay": "Because."}}
    (folder / "hw.grading.json").unlink()
    (folder / "hw.grading.json").write_text(json.dumps(record))


def as_plain_nbgrader(folder):
    (folder / "hw.grading.json").unlink()
    (folder / "hw.ipynb").unlink()
    essay = tracked(v4.new_markdown_cell("Because."), "essay", solution=True, grade=True)
    (folder / "hw.ipynb").write_text(json.dumps(v4.new_notebook(cells=[essay])))


@pytest.mark.parametrize(
    ("rewrite", "essay", "result"),
    [
        (as_format_1, "Because.", FINAL),
        (as_format_1, "Because.\n\nA second cell, which this release takes as part of the answer.", FINAL),
        (as_format_1, "Because. Or not.", TO_MARK),
        (as_plain_nbgrader, "Because.", FINAL),
        (as_plain_nbgrader, "No idea.", TO_MARK),
    ],
)
def test_marks_on_earlier_results_stand_unless_the_answer_changed(marked, rewrite, essay, result):
    rewrite(marked.standings()["ada"].autograded)
    marked.submit("ada", essay=essay)
    marked.author(wording="Say why.")
    assert marked.grade() == ["ada"]
    assert marked.result("ada") == result


def test_an_extension_before_any_submission_locks_no_cell_and_reaches_the_gradebook(tiny):
    set_deadline(tiny.course, "hw", evening(13))
    take_up_edits(tiny.course, "hw")
    extend(tiny.course, "hw", ["ada"], 2)
    tiny.author(more=[tracked(v4.new_markdown_cell("More."), "afterthought", locked=True)])
    tiny.submit("ada", time=evening(15, minutes=1))
    tiny.grade()
    with open_gradebook(tiny.course) as gradebook:
        submission = gradebook.find_submission("hw", "ada")
        assert (submission.extension.days, submission.late_submission_penalty) == (2, 0.6)


def test_a_dropped_question_comes_back_with_its_marks(marked):
    dropped = drop_question(marked.course, "hw", "code", Drop.REMOVED)
    assert (marked.result("ada"), dropped.after.most_points) == ((Status.GRADED, 10), 10)
    with pytest.raises(CourseError, match="no points"):
        drop_question(marked.course, "hw", "essay", Drop.REMOVED)
    with pytest.raises(CourseError, match="code, essay"):
        drop_question(marked.course, "hw", "esay", Drop.REMOVED)
    drop_question(marked.course, "hw", "check", None)
    assert marked.result("ada") == FINAL


def test_status_counts_and_names_the_next_command(marked):
    marked.submit("bo")
    assert " ".join(term_lines(marked.course, ["hw"])[1].split()) == "hw - 2 of 2 1 - - - 1 course grade hw"
    assert student_lines(marked.course, "hw")[-1] == "  bo"


def test_site_settings_and_an_absolute_folder_are_honoured_without_alembic_on_the_path(tiny, tmp_path, monkeypatch):
    (tmp_path / "site").mkdir()
    (tmp_path / "site/nbgrader_config.py").write_text(
        f"c.CourseDirectory.db_url = {f'sqlite:///{tmp_path}/site.db'!r}\nc.LatePenalty.percent_per_day = 50"
    )
    (tiny.root / "nbgrader_config.py").write_text(
        f"{CONFIG}c.CourseDirectory.submitted_directory = {str(tmp_path / 'in (1)')!r}"
    )
    monkeypatch.setenv("JUPYTER_CONFIG_PATH", str(tmp_path / "site"))
    monkeypatch.setenv("PATH", "")
    tiny.course = open_course(tiny.root)
    tiny.submit(".ada")
    assert tiny.grade() == [".ada"]
    assert tiny.result(".ada") == TO_MARK
    assert tiny.course.config.LatePenalty.percent_per_day == 10
    assert (tmp_path / "site.db").exists()
    assert not (tiny.root / "gradebook.db").exists()


def test_a_time_in_an_unknown_zone_holds_the_score_only_if_it_could_matter(marked):
    (marked.root / "submitted/ada/hw/timestamp.txt").write_text("2027-03-01 10:00:00.000000 PST")
    assert marked.result("ada") == FINAL
    set_deadline(marked.course, "hw", evening(1))
    assert marked.result("ada") == (Status.HELD, None)
    marked.course.config.Exchange.timezone = "America/Los_Angeles"
    assert marked.result("ada") == FINAL
