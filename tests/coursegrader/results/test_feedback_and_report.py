import re

import pytest

from tests.classroom import Classroom, notebook, synthetic, with_cell

SCRIPT = '<script>alert(1)</script><img src=x onerror="alert(1)"> [link](javascript:alert(1))'
SPY = """def gamma_prior(mean, sd):
    seen = globals().setdefault("seen", [])
    seen.append(mean)
    if mean == 0.0855:
        raise type(f"E{seen}", (Exception,), {})(str(seen))
    return (mean / sd) ** 2, mean / sd**2"""


@pytest.fixture(scope="module")
def room(tmp_path_factory):
    room = Classroom(tmp_path_factory.mktemp("results"))
    answers = {
        "exponential_mle": "def exponential_mle(waits): return np.mean(waits)",
        "reading_the_interval": "def reading_the_interval(): return 'a'",
        "interpretation": f"It shrinks like $1/\\sqrt{{n}}$. {SCRIPT}",
    }
    for student in ("a", "b", "=c"):
        room.submit(student, with_cell(notebook(**answers), f"# {SCRIPT}"))
    room.submit("spy", notebook(gamma_prior=SPY, gamma_interval=f"def gamma_interval(*a): return 1 / 0  # {SCRIPT}"))
    room.submit("blank", synthetic().notebook({}))
    room.submit("<b>broken", {})
    room.run("nbgrader", "db", "student", "add", "absent", "--last-name", 'Synthetic, "<i>"')
    room.run("nbgrader", "autograde", "ps3", status=1)
    room.mark("a", 7.5, "Mind the $\\lambda$.")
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
    assert "Reteach lesson 3, section 3.1" in room.report
    assert re.search(r"broken</td>.*Not graded", room.report)
    assert "Not handed in: 1" in room.report


def test_nbgrader_export_is_quoted_and_tells_the_statuses_apart(room):
    rows = room.exported()
    assert {who: (row["status"], row["score"]) for who, row in rows.items() if who != "spy"} == {
        "a": ("graded", "86.5"),
        "b": ("awaiting manual marks", "79.0"),
        "'=c": ("awaiting manual marks", "79.0"),
        "blank": ("graded", "0.0"),
        "<b>broken": ("failed", ""),
        "absent": ("missing", ""),
    }
    assert rows["absent"]["last_name"] == 'Synthetic, "<i>"'
