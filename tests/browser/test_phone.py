"""Feedback and the report on a narrow screen."""

from tests.classroom import Classroom, notebook
from tests.coursegrader.results.independent_answers import PARAGRAPHS

WIDTH = 390
WIDE_THINGS = ["x" * 200, "$" + "a+" * 80 + "b$", "$$" + "a+" * 80 + "b$$", "|" + "cell|" * 30 + "\n|" + "-|" * 30]


def test_nothing_makes_a_page_wider_than_a_phone(page, tmp_path):
    room = Classroom(tmp_path)
    wide = "\n\n".join(WIDE_THINGS)
    wrong = f"def exponential_mle(waits): return np.mean(waits)  # {'x' * 200}"
    students = ["synthetic", "synthetic" * 8]
    for student in students:
        room.submit(student, notebook(exponential_mle=wrong, interpretation=f"{PARAGRAPHS[4]}\n\n{wide}"))
    room.run("nbgrader", "autograde", "ps3")
    room.mark(students[1], 5, wide)
    room.run("course", "feedback", "ps3")
    room.run("course", "report", "ps3")
    page.set_viewport_size({"width": WIDTH, "height": 800})
    for path in (f"feedback/{students[1]}/ps3/ps3.html", "reports/ps3.html"):
        page.goto((room.root / path).as_uri())
        page.evaluate("document.querySelectorAll('details').forEach(part => part.open = true)")
        assert page.evaluate("document.documentElement.scrollWidth") == WIDTH, path
