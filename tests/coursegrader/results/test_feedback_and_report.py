import re
from types import SimpleNamespace

import nbformat
import pytest

from coursegrader.model.rubric import Item, Rubric
from coursegrader.model.ticks import TickFiles, Ticks
from tests.classroom import Classroom, notebook, position, synthetic, with_cell
from tests.coursegrader.results.independent_answers import PARAGRAPHS

SCRIPT = '<script>alert(1)</script><img src=x onerror="alert(1)"> [link](javascript:alert(1))'
WRITTEN = ("ps3", "interpretation")
SCHEME = "- 7.5 points: Names the band.\n- 2.5 points: Sees the drift.\n"
COMMENT = "Mind the $\\lambda$.\nNot 2*shape*rate, nor $5 or $10."
PIXEL = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=="
SPY = """def gamma_prior(mean, sd):
    seen = globals().setdefault("seen", [])
    seen.append(mean)
    if mean == 0.0855:
        raise type(f"E{seen}", (Exception,), {})(str(seen))
    return (mean / sd) ** 2, mean / sd**2"""


@pytest.fixture(scope="module")
def room(tmp_path_factory):
    room = Classroom(tmp_path_factory.mktemp("results"))
    source = room.root / "source/ps3/ps3.ipynb"
    authored = nbformat.read(source, 4)
    written = authored.cells[position(authored, "interpretation")]
    written.source = re.sub(r"(?s)(?<=BEGIN MARK SCHEME ===\n).*(?==== END MARK SCHEME)", SCHEME, written.source)
    nbformat.write(authored, source)
    answers = {
        "exponential_mle": "def exponential_mle(waits): return np.mean(waits)",
        "reading_the_interval": "def reading_the_interval(): return 'a'",
        "interpretation": f"It shrinks like $1/\\sqrt{{n}}$. {SCRIPT}",
    }
    for student in ("a", "b", "=c"):
        room.submit(student, with_cell(notebook(**answers), f"# {SCRIPT}"))
    room.submit("spy", notebook(gamma_prior=SPY, gamma_interval=f"def gamma_interval(*a): return 1 / 0  # {SCRIPT}"))
    for student in ("copier", "author"):
        plot = "import matplotlib.pyplot as plt\nplt.plot([1, 2])"
        handed = notebook(interpretation=f"{PARAGRAPHS[4]} <{student}> ![sketch](attachment:a.png)")
        handed["cells"][position(handed, "interpretation")]["attachments"] = {"a.png": {"image/png": PIXEL}}
        room.submit(student, with_cell(handed, plot, "gamma_prior"))
    room.submit("blank", synthetic().notebook({}))
    room.submit("<b>broken", {})
    room.run("nbgrader", "db", "student", "add", "absent", "--last-name", 'Synthetic, "<i>"')
    room.run("nbgrader", "autograde", "ps3", status=1)
    room.mark("a", 7.5, COMMENT)
    rubric = TickFiles(SimpleNamespace(root=room.root), "ps3")
    rubric.save_rubric(WRITTEN, Rubric(10, [Item(7.5, "Names the band.", 1), Item(2.5, "Sees the drift.", 2)]))
    rubric.save_ticks("a", WRITTEN, [Ticks([1], 0, "marker")])
    room.run("nbgrader", "generate_feedback", "ps3")
    room.run("course", "report", "ps3")
    room.report = (room.root / "reports" / "ps3.html").read_text("utf-8")
    return room


def test_feedback_gives_points_diagnosis_section_and_comment(room):
    page = room.feedback("a")
    for words in [
        "86.5 of 100",
        "0 / 6",
        "the mean wait",
        "section 3.1, “One wait”",
        "You chose (a)",
    ]:
        assert words in page
    assert re.search(r"Mind the <math.*λ", page)
    assert re.search(r"<br>\s*Not 2\*shape\*rate, nor \$5 or \$10", page)
    assert "<msqrt>" in page
    assert "not yet marked" in room.feedback("b")
    assert room.feedback("blank").count("Not attempted") == 12


def test_feedback_holds_no_hidden_case_scheme_or_traceback(room):
    hidden = [
        case for found in synthetic().exercises.values() for case in getattr(found.table, "cases", []) if case.hidden
    ]
    values = {f"{value:.5g}" for case in hidden for value in case.expected.flat if len(f"{value:.5g}") > 6}
    for student in ("a", "spy", "blank"):
        page = room.feedback(student)
        assert not [
            text for text in (*values, "check.hidden", "SCHEME", "Marking", "Traceback", "0.052") if text in page
        ]
    assert "On a hidden case" in room.feedback("spy")


def test_pages_run_nothing_and_fetch_nothing(room):
    for page in (room.feedback("a"), room.feedback("spy"), room.feedback("<b>broken"), room.report):
        assert not re.search(r"<script|<link|<[^>]*(onerror|javascript:|src=\"[^d])|<b>broken|\"<i>", page)


def test_the_report_counts_mistakes_and_names_who_needs_attention(room):
    assert re.search(
        r">3</td>\s*<td><b>Exercise 1\..*<code>exponential_mle</code><br>This is the mean wait", room.report
    )
    assert "Reteach section 3.1, “One wait”" in room.report
    assert re.search(r"broken</td>.*Not graded", room.report)
    assert "Not handed in: 1" in room.report


def test_nbgrader_export_is_quoted_and_tells_the_statuses_apart(room):
    rows = room.exported()
    for other in ("spy", "copier", "author"):
        del rows[other]
    assert {who: (row["status"], row["score"]) for who, row in rows.items()} == {
        "a": ("graded", "86.5"),
        "b": ("awaiting manual marks", "79.0"),
        "'=c": ("awaiting manual marks", "79.0"),
        "blank": ("graded", "0.0"),
        "<b>broken": ("failed", ""),
        "absent": ("missing", ""),
    }
    assert rows["absent"]["last_name"] == 'Synthetic, "<i>"'


def test_a_students_own_plots_and_pictures_stand_with_their_exercises(room):
    sections = room.feedback("author").split("<section")
    pictures = {number: section.count("<img") for number, section in enumerate(sections) if "<img" in section}
    assert pictures == {2: 1, 12: 1}
    assert PIXEL in sections[12]


def test_rubric_items_are_shown_to_the_student_and_counted_in_the_report(room):
    assert re.search(r"Names the band.*?\+7.5.*?Sees the drift.*?0 of 2.5", room.feedback("a"), re.DOTALL)
    assert re.search(r"1 of 1</td><td><p>Sees the drift", room.report)


def test_the_report_sets_a_copied_paragraph_beside_its_original(room):
    assert "<b>author and copier</b>" in room.report
    assert room.report.count("<mark>I think the member mixed up") == 2
    assert "&lt;copier&gt;" in room.report


def test_a_score_that_is_not_final_is_not_shown_as_final(room):
    assert "79 of 100 points so far" in room.feedback("b")
    assert "so far" not in room.feedback("a")
    room.submit("blank", notebook())
    try:
        assert "blank: The submitted files have changed" in room.run("course", "feedback", "ps3", status=1)
        assert "no score at present" in room.feedback("blank")
        assert "of 100" not in room.feedback("blank")
    finally:
        room.submit("blank", synthetic().notebook({}))
        room.run("course", "feedback", "ps3")


def test_a_page_that_cannot_be_replaced_is_kept(room):
    before = room.feedback("a")
    obstacle = room.root / "feedback/a/ps3/.ps3.html.part"
    obstacle.mkdir()
    room.mark("a", 1)
    try:
        assert "ps3.html" in room.run("course", "feedback", "ps3", status=1)
        assert room.feedback("a") == before
    finally:
        obstacle.rmdir()
        room.mark("a", 7.5, COMMENT)
