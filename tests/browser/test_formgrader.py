from playwright.sync_api import expect

from tests.classroom import PROGRAMS, Classroom, notebook, with_cell

RUN = "window.ran = true"
MARKUP = f"""<script>{RUN}</script> <img src=x onerror="{RUN}"> <svg onload="{RUN}"></svg>

```mermaid
</pre><script>{RUN}</script>
```

`<script>` $x<y$ $</script><script>{RUN}</script>$ [link](javascript:{RUN})"""
OUTPUTS = f"""from IPython.display import HTML, SVG, Javascript, Latex, Markdown, display
for kind in (HTML, Markdown, Latex):
    display(kind({MARKUP!r}))
display(Javascript({RUN!r}), SVG('<svg onload="{RUN}"></svg>'))
display({{"image/png": '"><script>{RUN}</script>'}}, raw=True)
print({MARKUP!r})
raise ValueError({MARKUP!r})"""


def test_autograde_mark_and_give_feedback_without_running_the_students_scripts(page, open_lab, tmp_path):
    room = Classroom(tmp_path / "course")
    handed = with_cell(notebook(interpretation=f"It drifts. {MARKUP}"), OUTPUTS)
    room.submit("synthetic", with_cell(with_cell(handed, MARKUP, kind="raw"), MARKUP, kind="markdown"))
    address = open_lab([PROGRAMS / "course", "lab"], room.root / "notebooks")
    expect(page.locator(".jp-NotebookPanel h1")).to_contain_text("Start here")
    page.locator(".lm-MenuBar-itemLabel").get_by_text("Nbgrader").click()
    page.locator(".lm-Menu-itemLabel").get_by_text("Formgrader", exact=True).click()
    expect(page.frame_locator("iframe").get_by_role("link", name="ps3")).to_be_visible()

    page.goto(f"{address}/formgrader/manage_submissions/ps3")
    page.locator("td.autograde a").click()
    expect(page.locator("#success-modal")).to_contain_text("1 graded")
    assert room.total("synthetic") == 90

    with room.gradebook() as gradebook:
        submission = gradebook.find_submission_notebook("ps3", "ps3", "synthetic").id
    with page.expect_response(lambda response: "api/comments" in response.url):
        page.goto(f"{address}/formgrader/submissions/{submission}/")
    page.wait_for_load_state("networkidle")
    expect(page.get_by_text("Marking scheme")).to_be_visible()
    for field, text in (("input#interpretation", "7"), ("#interpretation-comment", "Good.")):
        with page.expect_response(lambda response: response.request.method == "PUT"):
            page.locator(field).fill(text)
            page.locator(field).blur()
    assert page.evaluate("window.ran") is None
    assert page.locator("a[href^='javascript:window']").count() == 0

    room.run("nbgrader", "generate_feedback", "ps3")
    fetched = []
    page.on("request", lambda request: fetched.append(request.url))
    page.goto((room.root / "feedback/synthetic/ps3/ps3.html").as_uri())
    expect(page.locator(".lead")).to_contain_text("97 of 100")
    expect(page.locator("section").last).to_contain_text("Good.")
    assert page.evaluate("window.ran") is None
    assert len(fetched) == 1

    room.configure("c.LatePenalty.percent_per_day = 10")
    room.run("course", "deadline", "ps3", "2027-02-03 18:00 UTC")
    room.submit("late", notebook(interpretation="It drifts."), time="2027-02-05 00:00:00 UTC")
    room.submit("stale", notebook(interpretation="It drifts."))
    room.submit("synthetic", notebook(interpretation="No idea."))
    room.run("course", "grade", "ps3")
    room.mark("late", 10)
    room.submit("stale", notebook())
    assert_only_final_scores_look_final(page, address)
    assert_only_the_changed_answer_is_flagged_until_resolved(page, address, submission)
    assert_a_page_that_shows_an_older_answer_gives_no_mark(page, room)
    assert_a_mark_given_meanwhile_is_replaced_only_on_purpose(page, room)


def assert_only_final_scores_look_final(page, address):
    page.goto(f"{address}/formgrader/manage_submissions/ps3")
    rows = {who: page.locator(f"tr:has(td.student-id:text-is('{who}'))") for who in ("late", "stale", "synthetic")}
    expect(rows["late"].locator(".status")).to_have_text("graded")
    expect(rows["late"].locator(".score")).to_have_text("80 / 100after a penalty of 20 for 2 days late")
    expect(rows["synthetic"].locator(".score")).to_have_text("90 / 100so far; changed since marked: interpretation")
    expect(rows["stale"].locator(".status")).to_contain_text("The submitted files have changed")
    expect(rows["stale"].locator(".score")).to_be_empty()
    rows["stale"].locator(".generate-feedback a").click()
    expect(page.locator("#error-modal")).to_contain_text("No feedback was written for")
    expect(page.locator("#error-modal")).not_to_contain_text("Traceback")


def assert_only_the_changed_answer_is_flagged_until_resolved(page, address, submission):
    page.goto(f"{address}/formgrader/gradebook/ps3/ps3")
    expect(page.locator("tr:has-text('80 / 100') .needs-manual-grade span")).to_have_count(0)
    expect(page.locator("tr:has-text('changed since marked') .needs-manual-grade span")).to_have_count(1)
    page.goto(f"{address}/formgrader/submissions/{submission}/")
    expect(page.locator(".standing pre")).to_contain_text("It drifts. <script>")
    assert page.evaluate("window.ran") is None
    page.locator(".mark-graded:visible").click()
    expect(page.locator("p.standing")).to_have_text("graded 97 / 100")


def assert_a_page_that_shows_an_older_answer_gives_no_mark(page, room):
    room.submit("synthetic", notebook(interpretation="A third try."))
    room.run("course", "grade", "ps3", "--student", "synthetic")
    page.locator("input#interpretation").fill("1")
    page.locator("input#interpretation").blur()
    expect(page.locator(".standing pre")).to_have_text("No idea.")
    expect(page.locator("input#interpretation")).to_have_value("7")


def assert_a_mark_given_meanwhile_is_replaced_only_on_purpose(page, room):
    score, comment = page.locator("input#interpretation"), page.locator("#interpretation-comment")
    asked = []

    def enter(field, text):
        while page.evaluate("window.jQuery?.active !== 0"):  # An answer still on its way would overwrite the text.
            page.wait_for_timeout(20)
        field.fill(text)
        field.blur()

    def saved():
        return page.expect_response(lambda response: response.request.method == "PUT" and response.ok)

    room.mark("synthetic", 4, "Thin.")
    page.once("dialog", lambda dialog: (asked.append(dialog.message), dialog.dismiss()))
    enter(comment, "Mine.")
    expect(comment).to_have_value("Thin.")
    expect(score).to_have_value("4")
    assert "4, “Thin.”" in asked[0]

    room.mark("synthetic", 5, "Thin.")
    page.once("dialog", lambda dialog: dialog.accept())
    with saved():
        enter(score, "2")
    with saved():
        enter(score, "3")
    assert "synthetic, interpretation: it was 5, “Thin.”" in room.run("course", "history", "ps3")
    assert room.exported()["synthetic"]["raw_score"] == "93.0"
