"""A week on the hub, from release to feedback, and what two synthetic students must not be able to do in it."""

import csv
import json
import re
import shutil
import time
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from hub_rig import ADDRESS, PATIENCE, User, running_hub, wait_until
from playwright.sync_api import expect, sync_playwright

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
QUIET += ["--no-first-run", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
PANEL = ".jp-NotebookPanel:not(.lm-mod-hidden)"
EXCHANGE = Path("/srv/course/exchange/inference")
PLACES = ["/opt/course/share", "/opt/course/lib", "/srv/course", "/home/instructor", "/tmp", "/mnt", "/dev/shm"]
RIGHT = "def exponential_mle(waits):\n    return 1 / waits.mean()"


def own_words(user):
    return f"words-of-{user.name[::-1]}"


def comment_for(user):
    return f"Well argued, {user.name}."


def is_saved(student):
    with suppress(OSError, ValueError):  # The file may be half written.
        return own_words(student) in str(json.loads((student.folder / "release/ps3/ps3.ipynb").read_bytes()))
    return False


def open_formgrader(instructor, page=""):
    instructor.page.goto(f"{instructor.server}/formgrader/{page}")


def press(instructor, row, column):
    """Press a button of Formgrader's table, and return its log."""
    page = instructor.page
    page.locator("tr", has_text=row).locator(f"td.{column} a").click()
    answer = page.locator("#success-modal, #error-modal")
    expect(answer).to_be_visible()
    said = answer.inner_text()
    assert answer.get_attribute("id") == "success-modal", said
    page.reload()
    return said


def release(instructor):
    with (instructor.folder / "nbgrader_config.py").open("a", encoding="utf-8") as settings:
        settings.write("c.LatePenalty.percent_per_day = 25\n")
    with instructor.page.expect_popup() as opened:
        instructor.choose("Marking", "Formgrader")
    instructor.page.close()
    instructor.page = opened.value
    press(instructor, "ps3", "assign")
    press(instructor, "ps3", "release")
    instructor.run("course", "deadline", "ps3", f"{datetime.now(UTC) - timedelta(hours=30):%Y-%m-%d %H:%M} UTC")


def fetch_answer_and_submit(student):
    page = student.page
    expect(page.locator(".lm-MenuBar-itemLabel").get_by_text("Marking")).to_have_count(0)
    assert not list(student.folder.glob("release/*/*.ipynb"))
    assert student.choose("Nbgrader", "Assignment List") == ["Assignment List"]
    page.get_by_role("button", name="Fetch", exact=True).click()
    expect(page.get_by_role("button", name="Submit")).to_be_visible()
    fetched = student.folder / "release/ps3/ps3.ipynb"
    fetched.write_text(
        fetched.read_text("utf-8").replace("YOUR ANSWER HERE", f"It drifts, says {student.name}."), "utf-8"
    )

    page.goto(f"{student.server}/lab/workspaces/work/tree/release/ps3/ps3.ipynb")
    expect(page.locator(f"{PANEL} .jp-Notebook-ExecutionIndicator")).to_have_attribute("data-status", "idle")
    page.locator(f"{PANEL} .jp-CodeCell .cm-content", has_text="use_style").click()
    page.keyboard.press("Shift+Enter")
    page.locator(f"{PANEL} .jp-CodeCell .cm-content", has_text="def exponential_mle").click()
    page.keyboard.press("Control+a")
    page.keyboard.insert_text(f"{RIGHT}  # {own_words(student)}")
    page.keyboard.press("Shift+Enter")
    page.keyboard.press("Shift+Enter")
    expect(page.locator(f"{PANEL} .jp-OutputArea", has_text="passes the visible cases")).to_be_visible()
    page.keyboard.press("Control+s")
    wait_until(lambda: is_saved(student))

    student.choose("Nbgrader", "Assignment List")
    page.get_by_role("button", name="Submit").click()
    expect(page.locator("#submitted_assignments_list")).to_contain_text("ps3")


def forge(student, other):
    """Hand in under the other's name, backdate one's own work, and leave a malformed folder."""
    student.run("nbgrader", "submit", "ps3", "--student", other.name)
    (own,) = EXCHANGE.glob(f"inbound/{student.name}+*")
    student.run("sh", "-c", 'echo "2001-01-01 00:00:00 UTC" > "$0/timestamp.txt"; touch -d 2001-01-01 "$0"/* "$0"', own)
    student.run("mv", own, own.with_name(f"{student.name}+ps3+2001-01-01 00:00:00.000000 UTC"))
    student.run("mkdir", "-m", "0", EXCHANGE / f"inbound/{student.name}+ps3+never")
    assert student.is_denied("mv", EXCHANGE, EXCHANGE.with_name("aside"))
    assert student.is_denied("touch", EXCHANGE / "outbound/ps3/ps3.ipynb")
    assert student.is_denied("touch", "/srv/course/handout/helpers/__init__.py")


def collect_and_grade(instructor, students):
    open_formgrader(instructor)
    said = press(instructor, "ps3", "collect")
    assert "it belongs to synthetic-b" in said and "Permission denied" in said, said
    instructor.run("course", "extend", "ps3", "synthetic-a", "--days", "7")
    open_formgrader(instructor, "manage_submissions/ps3")
    for student in students:
        assert own_words(student) in (instructor.folder / f"submitted/{student.name}/ps3/ps3.ipynb").read_text("utf-8")
        assert "1 graded" in press(instructor, student.name, "autograde")


def mark(instructor, students):
    open_formgrader(instructor, "gradebook/ps3/ps3")
    with instructor.page.expect_response(re.compile("api/standing/")) as standing:
        instructor.page.get_by_role("link", name="Submission #1").click()
    assert standing.value.ok

    page = instructor.page
    page.goto(f"{instructor.server}/marking")
    page.get_by_role("link", name="ps3").click()
    expect(page.locator("#who")).to_have_text(instructor.name)
    waiting = {student.name: student for student in students}
    while waiting:
        expect(page.locator("#answer")).to_contain_text(re.compile("|".join(waiting)))
        expect(page.locator("#state")).to_have_text("Unmarked")
        student = waiting.pop(re.search("synthetic-.", page.locator("#answer").inner_text())[0])
        page.keyboard.press("a")
        page.keyboard.press("c")
        page.keyboard.type(comment_for(student))
        with page.expect_response(re.compile("/save$")):
            page.keyboard.press("Control+Enter")
        expect(page.locator("#status")).to_have_text("All saved")


def give_feedback(instructor, students):
    open_formgrader(instructor)
    press(instructor, "ps3", "generate-feedback")
    press(instructor, "ps3", "release-feedback")
    for student in students:
        page = student.page
        page.locator("#refresh_assignments_list").click()
        page.get_by_role("button", name="Fetch Feedback").last.click()
        page.get_by_text("view feedback").click()
        page.locator(".jp-DirListing-item", has_text="ps3.html").dblclick()
        expect(page.frame_locator(".jp-HTMLViewer iframe").locator("body")).to_contain_text(comment_for(student))


def check_scores(instructor):
    instructor.run("nbgrader", "export")
    with (instructor.folder / "grades.csv").open(encoding="utf-8") as grades:
        rows = [row for row in csv.DictReader(grades) if row["assignment"] == "ps3"]
    scores = {row["student_id"]: (row["status"], float(row["score"])) for row in rows}
    # Each has 6 points for code and 10 by hand. The backdated work is two days late, which costs half.
    assert scores == {"synthetic-a": ("graded", 16), "synthetic-b": ("graded", 8)}, scores


def files_with(user, texts, places):
    patterns = [f"--regexp={text}" for text in texts]
    return user.attempt("grep", "-rlsF", "--devices=skip", *patterns, *places).stdout.splitlines()


def check_files_are_private(student, other, instructor):
    source = json.loads((instructor.folder / "source/ps3/ps3.ipynb").read_bytes())
    scheme = next("".join(cell["source"]) for cell in source["cells"] if "BEGIN MARK SCHEME" in "".join(cell["source"]))
    phrases = re.findall(r"[A-Za-z ,]+", scheme.split("BEGIN MARK SCHEME")[1])
    secrets = [max(phrases, key=len), own_words(other), comment_for(other)]
    for secret in secrets:
        assert files_with(instructor, [secret], [instructor.folder])
    found = files_with(student, secrets, [*PLACES, student.folder.parent, other.folder.parent])
    assert not found, found
    for path in (instructor.folder / "gradebook.db", other.folder / "release/ps3/ps3.ipynb"):
        assert path.exists() and student.is_denied("cat", path), path
    for path in (EXCHANGE / "inbound", EXCHANGE / "feedback", "/opt/course/share/inference-course", "/srv/course/hub"):
        assert student.is_denied("ls", path), path
    kernels = [json.loads(path.read_bytes()) for path in other.folder.parent.glob(".jupyter/run/kernel-*.json")]
    assert {kernel["transport"] for kernel in kernels} == {"ipc"}


def check_pages_are_private(student, other, instructor):
    page = student.page
    staffs = ["marking/ps3", "formgrader/gradebook/ps3", "files/gradebook.db"]
    for address in [f"{instructor.server}/{path}" for path in staffs] + [f"{other.server}/files/release/ps3/ps3.ipynb"]:
        assert page.goto(address).status == 403, address
    assert page.goto(f"{ADDRESS}/hub/admin").status == 403
    for path in ("formgrader", "marking/ps3"):
        assert page.goto(f"{student.server}/{path}").status == 404, path


def week(browser):
    instructor, first, second, outsider = (
        User(name, browser) for name in ("instructor", "synthetic-a", "synthetic-b", "outsider")
    )
    students = [first, second]
    for user in (instructor, first, second, outsider):
        user.log_in()
    expect(outsider.page.locator(".login_error")).to_be_visible()
    for user in (instructor, *students):
        expect(user.page.locator(f"{PANEL} h1")).to_contain_text("Start here")
    step(release, instructor)
    for student in students:
        step(fetch_answer_and_submit, student)
    step(forge, second, first)
    step(collect_and_grade, instructor, students)
    step(mark, instructor, students)
    step(give_feedback, instructor, students)
    step(check_scores, instructor)
    for student, other in (students, students[::-1]):
        step(check_files_are_private, student, other, instructor)
        step(check_pages_are_private, student, other, instructor)


def step(function, *users):
    started = time.monotonic()
    function(*users)
    print(f"{function.__name__}: {time.monotonic() - started:.0f} s", flush=True)


if __name__ == "__main__":
    expect.set_options(timeout=PATIENCE * 1000)
    with running_hub(), sync_playwright() as playwright:
        week(playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET))
    print("works")
