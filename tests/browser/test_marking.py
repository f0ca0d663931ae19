"""The marking page, with two markers at once, and as an offline copy."""

import json

import pytest
from playwright.sync_api import expect

from coursegrader.marking import offline
from coursegrader.model.adjustments import Drop, adjusting
from coursegrader.model.errors import CourseError
from tests.classroom import PROGRAMS
from tests.coursegrader.marking.marked_course import MarkedCourse

HOSTILE = "<img src=x onerror='document.title=1'><script>document.title=1</script> </script> says bo"


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def sign_in(page, name):
    page.fill("#name", name)
    press(page, "Enter")
    expect(page.locator("#state")).to_have_text("Unmarked")


def author_of(page):
    return page.locator("#answer").inner_text().split("says ")[1].strip(". \n")


def go_to(page, student):
    press(page, "l")
    page.check("#names")
    page.click(f"#class >> text='{student}'")
    expect(page.locator("#answer")).to_contain_text(f"says {student}")


def test_two_markers_at_once_through_a_lost_connection(page, open_lab, tmp_path):
    room = MarkedCourse(tmp_path / "class", ["ada", "bo", "cy", "di"])
    room.submit("bo", "max one", HOSTILE)
    room.grade()
    command = [PROGRAMS / "course", "mark", "hw", "--ServerApp.base_url=/user/ana/"]
    address = open_lab(command, room.root) + "/user/ana/marking"
    ana, ben = page, page.context.browser.new_page()
    assert "login" in ben.request.get(f"{address}/hw").url
    assert ben.request.post(f"{address}/hw/wrong_code", data={}).status == 403
    for marker, name in ((ana, "Ana"), (ben, "Ben")):
        marker.goto(f"{address}?token=test")
        marker.click("text=hw")
        marker.on("dialog", lambda dialog: dialog.accept())
        sign_in(marker, name)
        expect(marker.locator("#place")).to_contain_text("Answer")
    assert author_of(ana) != author_of(ben)

    go_to(ana, "bo")
    go_to(ben, "bo")
    assert ana.title() == "Marking hw"
    press(ana, "Enter")
    expect(ana.locator("#notices")).to_contain_text("Nothing is ticked")
    ben.route("**/pulse", lambda route: route.abort())
    press(ana, "a", "2", "c")
    ana.keyboard.type("Give an example of $x^2$.")
    expect(ana.locator("#preview msup")).to_have_count(1)
    press(ana, "Control+Enter")
    expect(ana.locator("#status")).to_have_text("All saved")
    press(ben, "2", "Enter")
    ben.click("text=1 mark not saved")
    expect(ben.locator("#notices")).to_contain_text("Ana gave this 7 while you were marking it. Your 3 is not saved.")
    assert room.essay_scores()["bo"] == 7
    ben.click("text=Keep theirs")
    expect(ben.locator("#total")).to_have_text("7 / 10")

    go_to(ben, "cy")
    ben.route("**/save", lambda route: route.abort())
    press(ben, "2", "c", "ArrowUp", "Enter", "Enter")
    expect(ben.locator("#status")).to_contain_text("1 mark waiting")
    ben.reload()
    expect(ben.locator("#status")).to_contain_text("1 mark waiting")
    ben.unroute("**/save")
    ben.reload()
    expect(ben.locator("#status")).to_have_text("All saved")
    assert room.standings()["cy"].comments == {("hw", "essay"): "Give an example of $x^2$."}

    ana.click("#edit")
    ana.fill(".editor:nth-child(2) [type=number]", "2.5")
    press(ana, "Enter")
    expect(ana.locator("#edited")).to_have_text("Done. 1 score changed.")
    press(ana, "Escape", "l")
    expect(ana.locator("#markers tr").nth(1)).to_have_text("Ben12.50")
    press(ana, "Escape")

    ana.click("text=Wrong code")
    ana.fill(".group textarea", "Not the `max`.")
    ana.fill(".group [type=number]", "1")
    press(ana, "Enter")
    expect(ana.locator(".group")).to_contain_text("Given to 1 student")
    assert room.result("bo")[1] == 8


def test_offline_copies_are_marked_with_no_server_and_merged(page, tmp_path):
    room = MarkedCourse(tmp_path / "class", [f"s{number}" for number in range(7)])
    room.give("s0", [1])
    copies = offline.split(room.desk, ["Ana María", "Ben"], tmp_path / "copies")
    assert list(copies.values()) == [3, 3]
    path = next(iter(copies))
    assert '"s1"' not in path.read_text("utf-8")
    page.on("dialog", lambda dialog: dialog.accept())
    page.goto(path.as_uri())
    students = []
    for done in range(3):
        expect(page.locator("#count")).to_have_text(f"{done} of 3 done")
        expect(page.locator("#state")).to_have_text("Unmarked")
        students.append(author_of(page))
        press(page, "a", "3", "Enter")
        page.goto("about:blank")
        page.goto(path.as_uri())
    with page.expect_download() as download:
        page.click("#download")
    returned = download.value.path()

    overtaken, rewritten, plain = students
    room.mark(overtaken, 2)
    room.submit(rewritten, essay="Something else.")
    room.grade()
    with adjusting(room.course, "hw") as adjustments:
        adjustments.dropped = {"hw": {"essay": Drop.REMOVED}}
    merged = offline.merge(room.desk, [offline.read_returned(room.desk, returned)] * 2)
    with adjusting(room.course, "hw") as adjustments:
        adjustments.dropped = {}
    assert (merged.saved, merged.already_saved) == (1, 1)
    assert set(merged.refused) == {
        f"{overtaken}, essay: Ana María gave 8, but it has 2 from Formgrader.",
        f"{rewritten}, essay: Ana María gave 8, but the answer or its points have changed since.",
    }
    assert [room.essay_scores()[student] for student in students] == [2, None, 8]
    assert room.row(plain).marker == "Ana María"
    assert "essay: Ana María has a mean of 8.00 over 1" in offline.markers_means(room.desk)

    (tmp_path / "other.json").write_text(json.dumps(json.loads(returned.read_bytes()) | {"gradebook": "other"}))
    for wrong, problem in ((path, "not a file of marks"), (tmp_path / "other.json", "another class")):
        with pytest.raises(CourseError, match=problem):
            offline.read_returned(room.desk, wrong)


def test_with_no_rubric_the_points_are_typed(page, tmp_path):
    room = MarkedCourse(tmp_path / "class", ["ada"])
    room.write_scheme("Use your judgement.")
    with pytest.raises(CourseError, match="more markers than answers"):
        offline.split(room.desk, ["Ana", "Ben"], tmp_path)
    (path,) = offline.split(room.desk, ["Ana"], tmp_path)
    page.goto(path.as_uri())
    expect(page.locator("#state")).to_have_text("Unmarked")
    press(page, "1", "2", "Enter")
    expect(page.locator("#notices")).to_have_text("That comes to 12, and a mark is from 0 to 10.")
    press(page, "Backspace", ".", "5", "Enter", "b")
    expect(page.locator("#state")).to_have_text("1.5 from Ana")
    press(page, "u")
    expect(page.locator("#count")).to_have_text("0 of 1 done")
    press(page, "Enter")
    expect(page.locator("#count")).to_have_text("1 of 1 done")
