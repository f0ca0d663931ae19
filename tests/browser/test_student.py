import json
import re
import sys

from playwright.sync_api import expect

from tests.classroom import Classroom

HANDOUT_COURSE = [sys.executable, "-c", "from helpers.lab import main; main()", "lab"]
PANEL = ".jp-NotebookPanel:not(.lm-mod-hidden)"


def menu(page, title, item):
    page.locator(".lm-MenuBar-itemLabel").get_by_text(title, exact=True).click()
    page.locator(".lm-Menu-itemLabel").get_by_text(item, exact=True).click()


def wait_for_the_kernel(page):
    expect(page.locator(f"{PANEL} .jp-Notebook-ExecutionIndicator")).to_have_attribute("data-status", "idle")


def answer(page, source):
    cell = page.locator(f"{PANEL} .jp-CodeCell", has_text="def exponential_mle")
    cell.locator(".cm-content").click()
    page.keyboard.press("Control+a")
    page.keyboard.insert_text(source)
    page.keyboard.press("Shift+Enter")
    page.keyboard.press("Shift+Enter")


def test_open_run_slide_answer_and_submit(page, open_lab, tmp_path):
    room = Classroom(tmp_path / "course")
    room.run("nbgrader", "release_assignment", "ps3")
    room.run("course", "handout", tmp_path / "handout", "ps3")
    address = open_lab(HANDOUT_COURSE, tmp_path / "handout")
    expect(page.locator(f"{PANEL} h1")).to_contain_text("Start here")

    wait_for_the_kernel(page)
    menu(page, "Run", "Run All Cells")
    slider = page.locator(f"{PANEL} .noUi-handle").first
    page.locator(f"{PANEL} .jp-MarkdownCell", has_text="Try it").first.evaluate("cell => cell.scrollIntoView()")
    picture = page.locator(f"{PANEL} img.widget-image").first
    expect(picture).to_have_attribute("src", re.compile("blob:"))
    before = picture.get_attribute("src")
    slider.press("ArrowRight")
    expect(picture).not_to_have_attribute("src", before)

    page.goto(f"{address}/lab/workspaces/guide/tree/docs/students.md")
    expect(page.get_by_role("heading", name="Student guide")).to_be_visible()

    page.goto(f"{address}/lab/workspaces/work/tree/release/ps3/ps3.ipynb")
    wait_for_the_kernel(page)
    page.locator(f"{PANEL} .jp-CodeCell .cm-content", has_text="use_style").click()
    page.keyboard.press("Shift+Enter")
    answer(page, "def exponential_mle(waits):\n    return waits.mean()")
    expect(page.locator(f"{PANEL} .jp-OutputArea", has_text="This is the mean wait")).to_be_visible()
    answer(page, "def exponential_mle(waits):\n    return 1 / waits.mean()")
    expect(page.locator(f"{PANEL} .jp-OutputArea", has_text="passes the visible cases")).to_be_visible()
    with page.expect_response(lambda response: response.request.method == "PUT" and "contents" in response.url):
        page.keyboard.press("Control+s")

    page.locator(".lm-MenuBar-itemLabel").get_by_text("Nbgrader").click()
    expect(page.locator(".lm-Menu-itemLabel:visible")).to_have_text(["Assignment List"])
    page.locator(".lm-Menu-itemLabel").get_by_text("Assignment List").click()
    page.get_by_role("button", name="Submit").click()
    expect(page.locator("#submitted_assignments_list")).to_contain_text("ps3")

    room.run("nbgrader", "collect", "ps3")
    room.run("nbgrader", "autograde", "ps3")
    (record,) = room.root.glob("autograded/*/ps3/ps3.grading.json")
    assert json.loads(record.read_text())["verdicts"]["exponential_mle_test"]["score"] == 6
