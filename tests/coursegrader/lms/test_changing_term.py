"""Groups, extensions and old downloads, where they meet. The tiny course is graded in this process."""

import csv
from datetime import timedelta

import pytest
from click.testing import CliRunner
from nbformat import v4

from coursegrader import cli
from coursegrader.gradebook.due import take_up_edits
from coursegrader.gradebook.formgrader.api import StandingsAPI
from coursegrader.gradebook.opening import open_gradebook
from coursegrader.model.errors import CourseError
from coursegrader.results.export import export_scores
from tests.coursegrader.grading.tiny_course import TinyCourse, tracked
from tests.coursegrader.lms.lms_files import write_zip

RIGHT, WRONG = '["right", ""]', '["wrong", ""]'
ON_TIME, LATE = "24 February 2027 17:00", "26 February 2027 17:00"
GRADEBOOK = "Student,ID,hw (7)\nPoints Possible,,16\n" + "".join(f"Synthetic {k},10{k},\n" for k in range(1, 5))
GROUPS = "name,canvas_user_id,user_id,login_id,sections,group_name\nA,101,,,,Red\nB,102,,,,Red\nC,103,,,,\n"


class Term(TinyCourse):
    def run(self, *words, status=0):
        with pytest.MonkeyPatch.context() as patch:
            patch.chdir(self.root)
            result = CliRunner().invoke(cli.course, words, catch_exceptions=False, standalone_mode=False)
        assert result.return_value == status, result.output
        return result.output

    def save(self, name, text):
        (self.root / name).write_text(text, "utf-8")
        return name

    def take(self, entries, *options, sheet=None, status=0):
        write_zip(self.root / "in.zip", entries)
        if sheet:
            options += ("--worksheet", self.save("worksheet.csv", sheet))
        output = self.run("import", "hw", "in.zip", *options, status=status)
        self.grade()
        return output

    def fill(self, sheet, status=0):
        """The grades, and what was printed."""
        output = self.run("export", "hw", "--into", self.save("sheet.csv", sheet), "-o", "out.csv", status=status)
        rows = csv.DictReader((self.root / "out.csv").read_text("utf-8").splitlines())
        return [row.get("Grade", row.get("hw (7)")) for row in rows if row.get("ID") != ""], output


@pytest.fixture
def term(tmp_path):
    term = Term(tmp_path)
    term.run("deadline", "hw", "2027-02-24 18:00")
    return term


def worksheet(*times, groups=None, is_blind=False, due=""):
    rows = [["Identifier", "Full name", "Email address", "Grade", "Maximum Grade", "Last modified (submission)"]]
    rows[0].append("Due date")
    for k, time in enumerate(times, 1):
        who = ["", ""] if is_blind else [f"Synthetic {k}", f"{k}@example.org"]
        rows.append([f"Participant {k}", *who, "", "16", time, due])
    if groups:
        rows = [[*row, group] for row, group in zip(rows, ["Group", *groups], strict=True)]
    return "".join(",".join(row) + "\n" for row in rows)


def moodle(work, folder="Synthetic 1_1"):
    return {f"{folder}_assignsubmission_file/hw.ipynb": work}


def test_what_a_member_is_granted_counts_for_the_groups_work(term):
    sheet = worksheet(LATE, LATE, "-", groups=["Red", "Red", "Blue"])
    term.run("roster", term.save("class.csv", sheet))
    term.run("extend", "hw", "synthetic-1", "--days", "1")
    term.take(moodle(RIGHT, "Red_9"), sheet=sheet)
    assert term.fill(sheet)[0] == ["5.40", "5.40", ""]
    assert "graded as red" in term.run("excuse", "hw", "synthetic-2")
    assert term.fill(sheet)[0] == ["6.00", "6.00", ""]
    term.run("excuse", "hw", "synthetic-2", "--undo")
    term.run("handed-in", "hw", "synthetic-2", "2027-02-27 12:00")
    assert term.fill(sheet)[0] == ["4.80", "4.80", ""]
    formgrader = StandingsAPI(term.course.folders, config=term.course.config)
    assert formgrader.get_student("synthetic-1")["score"] == 4.8
    assert [row["score"] for row in formgrader.get_student_totals() if row["id"] == "synthetic-2"] == [4.8]
    status = term.run("status", "hw")
    assert "1 of 2" in status and "synthetic-3" in status and "synthetic-1" not in status


def test_a_member_who_changed_groups_gets_no_grade_until_the_change_is_imported(term):
    entries = moodle(RIGHT, "Red_8") | moodle(WRONG, "Blue_9")
    term.take(entries, sheet=worksheet(*[ON_TIME] * 3, groups=["Red", "Red", "Blue"]))
    moved = worksheet(*[ON_TIME] * 3, groups=["Red", "Blue", "Blue"])
    assert term.fill(moved, status=1)[0] == ["6.00", "", "0.00"]
    term.take(entries, sheet=moved)
    assert term.fill(moved)[0] == ["6.00", "0.00", "0.00"]


def test_late_anonymous_work_waits_while_it_may_be_that_of_someone_with_an_extension(term):
    term.run("roster", term.save("class.csv", worksheet("-", "-", "-")))
    term.run("extend", "hw", "synthetic-1", "--days", "2")
    entries = {path: RIGHT for k in (1, 2, 3) for path in moodle(RIGHT, f"Participant_{k}")}
    blind = worksheet(LATE, LATE, ON_TIME, is_blind=True)
    term.take(entries, sheet=blind)
    assert term.fill(blind, status=1)[0] == ["", "", "6.00"]
    named = worksheet(LATE, LATE, ON_TIME)
    term.take(entries, sheet=named)
    assert term.fill(named)[0] == ["6.00", "4.80", "6.00"]


@pytest.mark.parametrize("first", [(), ("--groups", "groups.csv")])
def test_a_canvas_groups_grade_reaches_each_member_whoever_hands_in(term, first):
    term.save("groups.csv", GROUPS)
    alone = {"c_103_5002_hw.ipynb": WRONG}
    term.take({"red_101_5001_hw.ipynb": WRONG} | alone, *first)
    second = () if first else ("--groups", "groups.csv")
    assert "1 replaced" in term.take({"red_102_5009_hw.ipynb": RIGHT} | alone, *second)
    assert term.fill(GRADEBOOK)[0] == ["6.00", "6.00", "0.00", ""]
    export_scores(term.course, term.root / "all.csv", [], [])
    rows = csv.DictReader((term.root / "all.csv").read_text("utf-8").splitlines())
    assert [(row["student_id"], row["score"]) for row in rows] == [("101", "6.0"), ("102", "6.0"), ("103", "0.0")]


def test_members_of_a_canvas_group_who_each_hand_in_keep_their_own_grades(term):
    entries = {"a_101_5001_hw.ipynb": RIGHT, "b_102_5002_hw.ipynb": WRONG}
    term.take(entries, "--groups", term.save("groups.csv", GROUPS))
    assert term.fill(GRADEBOOK)[0] == ["6.00", "0.00", "", ""]
    with pytest.raises(CourseError, match="canvas_user_id"):
        term.take(entries, "--groups", "sheet.csv")


@pytest.mark.parametrize(
    ("old", "old_sheet", "new", "new_sheet"),
    [
        ({"a_101_5001_hw.ipynb": WRONG}, None, {"a_101_5009_hw.ipynb": RIGHT}, None),
        (moodle(WRONG), worksheet("24 February 2027 9:00"), moodle(RIGHT), worksheet(ON_TIME)),
        (moodle(WRONG), None, moodle(RIGHT), worksheet(ON_TIME)),
    ],
)
def test_an_old_download_does_not_replace_newer_work(term, old, old_sheet, new, new_sheet):
    term.take(old, sheet=old_sheet)
    term.take(new, sheet=new_sheet)
    (student,) = term.standings()
    assert "--older" in term.take(old, sheet=old_sheet, status=1)
    assert term.result(student) == ("graded", 6)
    term.take(old, "--older", sheet=old_sheet)
    assert term.standings()[student].raw_score == 0


def test_an_old_worksheet_gives_no_time_to_a_newer_upload(term):
    term.take(moodle(WRONG), sheet=worksheet(ON_TIME))
    term.take(moodle(RIGHT), sheet=worksheet(ON_TIME))
    assert term.result("synthetic-1") == ("held", None)
    term.take(moodle(RIGHT), sheet=worksheet(LATE))
    term.take(moodle(RIGHT), sheet=worksheet(ON_TIME), status=1)
    assert term.result("synthetic-1") == ("graded", 4.8)


def test_a_resubmission_can_be_given_the_same_time_as_the_upload_before(term):
    for upload, work in ((5001, WRONG), (5002, RIGHT)):
        term.take({f"a_LATE_101_{upload}_hw.ipynb": work})
        term.run("handed-in", "hw", "--flagged", LATE)
    assert term.result("101") == ("graded", 4.8)


def test_work_after_moodles_due_date_waits_for_a_deadline(term):
    term.run("deadline", "hw", "none")
    term.take(moodle(RIGHT) | moodle(RIGHT, "Synthetic 2_2"), sheet=worksheet(LATE, ON_TIME, due=ON_TIME))
    assert [term.result(f"synthetic-{k}") for k in (1, 2)] == [("held", None), ("graded", 6)]


def test_an_export_names_work_that_was_not_imported_and_grades_that_it_replaces_or_leaves(term):
    with pytest.raises(CourseError, match="Nobody has handed in"):
        term.fill(GRADEBOOK)
    term.take(moodle(RIGHT), sheet=worksheet(ON_TIME, "-"))
    grades, output = term.fill(worksheet(ON_TIME, LATE).replace(",,16", ",9,16"), status=1)
    assert grades == ["6.00", "9"]
    assert "(1): 9 → 6.00" in output and "not imported" in output and "(2): the sheet's 9 stays" in output


def test_crediting_a_question_takes_no_extra_credit_away(term):
    term.submit("synthetic", essay="")
    term.grade()
    with open_gradebook(term.course) as gradebook:
        gradebook.find_grade("check", "hw", "hw", "synthetic").extra_credit = 2
        gradebook.db.commit()
    term.run("drop", "hw", "check", "--credit")
    assert term.result("synthetic") == ("graded", 8)


def test_an_extension_that_the_first_release_gave_early_locks_no_cells(term):
    term.course.config.GenerateAssignment.exporter_class = "coursegrader.gradebook.plugins.release.GuardedRelease"
    take_up_edits(term.course, "hw")
    with open_gradebook(term.course) as gradebook, gradebook.db.no_autoflush:
        gradebook.add_student("early")
        gradebook.add_submission("hw", "early").extension = timedelta(days=1)
        gradebook.db.commit()
    term.author(more=[tracked(v4.new_markdown_cell("More."), "more", locked=True)])
    take_up_edits(term.course, "hw")
    term.submit("early", essay="", time="2027-02-26 23:00:00")
    term.grade()
    assert term.result("early") == ("graded", 5.4)


def test_the_tenth_assignment_comes_after_the_second(term):
    for name in ("hw10", "hw2"):
        (term.root / "source" / name).mkdir()
        term.save(f"source/{name}/a.ipynb", "")
    assert term.course.assignments() == ["hw", "hw2", "hw10"]
