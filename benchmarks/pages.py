"""Every page of a graded class, opened in Chromium, and what a marker asks of the server."""

import shutil
import socket
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
from playwright.sync_api import Page, sync_playwright

from benchmarks.common import PROGRAMS, Timing
from tests.browser.conftest import QUIET

TOKEN = "timing"
_STEPS = {
    "Formgrader: the first submission": "",
    "Formgrader: the next": "next",
    "Formgrader: the next with a failed test": "next_incorrect",
}
_QUIET_SECONDS = 0.5
"""How long Playwright waits after the last request before it calls a page idle."""


@contextmanager
def serving(root: Path, assignment: str, port: int) -> Iterator[psutil.Process]:
    """Run `course mark`, from the moment at which it answers."""
    options = ["--no-browser", "--ip=127.0.0.1", f"--port={port}", "--ServerApp.port_retries=0"]
    command = [PROGRAMS / "course", "mark", assignment, *options, f"--IdentityProvider.token={TOKEN}"]
    with subprocess.Popen(command, cwd=root, stderr=subprocess.DEVNULL) as server:
        try:
            while server.poll() is None:
                with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                    break
                time.sleep(0.05)
            if server.returncode is not None:
                raise SystemExit(f"`course mark` ended. Is port {port} free?")
            yield psutil.Process(server.pid)
        finally:
            server.terminate()


@contextmanager
def browsing() -> Iterator[Page]:
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET).new_page()
        page.set_default_timeout(120_000)
        yield page


def time_pages(root: Path, assignment: str, port: int) -> dict[str, Timing]:
    """Each from the click until it has all its data. The CPU time is the server's."""
    timings = {}
    home = f"http://127.0.0.1:{port}"
    start = time.perf_counter()
    with serving(root, assignment, port) as server:
        timings[f"`course mark {assignment}`, until it answers"] = Timing(time.perf_counter() - start, _cpu(server))
        with browsing() as page:
            page.goto(f"{home}/api/status?token={TOKEN}")
            for name, path in _served_pages(assignment).items():
                timings[name] = _open(page, home + path, server)
            page.goto(f"{home}/formgrader/gradebook/{assignment}/{assignment}")
            link = page.locator("a[href*='/formgrader/submissions/']").first.get_attribute("href")
            for name, step in _STEPS.items():
                timings[name] = _open(page, f"{home}{link}/{step}", server)
            feedback = next(root.glob(f"feedback/*/{assignment}/*.html"))
            timings["A feedback page"] = _open(page, feedback.as_uri(), server)
            timings["The report"] = _open(page, (root / "reports" / f"{assignment}.html").as_uri(), server)
    return timings


def _served_pages(assignment: str) -> dict[str, str]:
    return {
        "Marking: the first question": f"/marking/{assignment}",
        "Marking: the menu": "/marking",
        "Marking: wrong code": f"/marking/{assignment}#code",
        "Formgrader: assignments": "/formgrader/manage_assignments",
        "Formgrader: an assignment's submissions": f"/formgrader/manage_submissions/{assignment}",
        "Formgrader: an assignment's notebooks": f"/formgrader/gradebook/{assignment}",
        "Formgrader: a notebook's submissions": f"/formgrader/gradebook/{assignment}/{assignment}",
        "Formgrader: students": "/formgrader/manage_students",
        "Formgrader: one student": "/formgrader/manage_students/1000",
    }


def _open(page: Page, address: str, server: psutil.Process) -> Timing:
    start, cpu = time.perf_counter(), _cpu(server)
    response = page.goto(address, wait_until="networkidle")
    if response is None or not response.ok:
        raise SystemExit(f"{address} did not open.")
    page.evaluate("() => new Promise(requestAnimationFrame)")
    return Timing(time.perf_counter() - start - _QUIET_SECONDS, _cpu(server) - cpu)


def _cpu(process: psutil.Process) -> float:
    times = process.cpu_times()
    return times.user + times.system
