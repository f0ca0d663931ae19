"""Time the marking page in Chromium on a large synthetic class: python -m benchmarks.marking [STUDENTS] [PORT]."""

import random
import statistics
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.pages import TOKEN, browsing, serving
from tests.coursegrader.marking.marked_course import ESSAY, MarkedCourse

MARKS = 60
WORDS = ["the", "rate", "varies", "by", "chance", "so", "interval", "is", "wider", "than", "$600\\lambda$"]

# From the key going down to the frame after the one that draws the next answer.
TIMING = """() => {
    window.times = [];
    addEventListener("keydown", (event) => {
        if (event.key !== "Enter") return;
        const observer = new MutationObserver(() => {
            observer.disconnect();
            requestAnimationFrame(() => setTimeout(() => times.push(performance.now() - event.timeStamp)));
        });
        observer.observe(document.getElementById("answer"), { childList: true });
    }, true);
}"""


def mark_some(address):
    with browsing() as page:
        page.goto(address)
        page.fill("#name", "Synthetic")
        page.keyboard.press("Enter")
        page.wait_for_selector("#state:not(:empty)")
        page.evaluate(TIMING)
        for number in range(MARKS):
            time.sleep(0.5)
            for key in ("a", "2", "Enter"):
                page.keyboard.press(key)
            page.wait_for_function(f"() => times.length > {number}")
        page.wait_for_selector("text=All saved")
        return page.evaluate("times")


def print_cpu_time(name, work, *arguments, **options):
    started = time.process_time()
    work(*arguments, **options)
    print(f"{name}: {(time.process_time() - started) * 1000:.0f} ms of CPU")


def main(students=1000, port=8899):
    if students <= MARKS:
        raise SystemExit(f"The class must have more than {MARKS} students.")
    rng = random.Random(1)
    with tempfile.TemporaryDirectory() as folder:
        room = MarkedCourse(Path(folder).resolve(), ["synthetic-0"])
        for number in range(students):
            room.submit(f"synthetic-{number}", essay=" ".join(rng.choices(WORDS, k=180)))
        room.grade()
        with serving(room.root, "hw", port):
            times = mark_some(f"http://127.0.0.1:{port}/?token={TOKEN}")
        assert sum(score == 7 for score in room.essay_scores().values()) == MARKS
        print(f"Enter to the next answer: median {statistics.median(times):.0f} ms, longest {max(times):.0f} ms")
        print_cpu_time("Opening a question", room.desk.sheet, ESSAY)
        row = room.row("synthetic-0")
        print_cpu_time("Saving a mark", room.give, "synthetic-0", [1], seen=row)
        print_cpu_time("Looking for others' marks", room.desk.pulse, ESSAY)
        print_cpu_time("Editing an item", room.edit, 1, 4, "Says why.")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
