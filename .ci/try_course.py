"""Try an installed course, or with `student` a handout, from its folder."""

import importlib.util
import json
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import nbformat
from nbclient import NotebookClient


def run(*command):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def page_from_lab(path):
    with socket.create_server(("127.0.0.1", 0)) as unused:
        port = unused.getsockname()[1]
    options = ["--no-browser", "--ip=127.0.0.1", f"--port={port}", "--IdentityProvider.token=t", "--log-level=ERROR"]
    with subprocess.Popen(["course", "lab", *options]) as server:
        try:
            for _ in range(300):
                with suppress(OSError):
                    return build_opener(ProxyHandler({})).open(f"http://127.0.0.1:{port}/{path}?token=t").read()
                time.sleep(0.2)
            raise TimeoutError(path)
        finally:
            server.terminate()


def last_output(path):
    ran = NotebookClient(nbformat.read(path, 4), resources={"metadata": {"path": Path(path).parent}}).execute()
    return str([cell.outputs for cell in ran.cells if cell.cell_type == "code"][-1])


def try_as_instructor():
    from coursegrader.authoring.synthetic import SyntheticClass
    from coursegrader.release.shipped import template

    assert b"ps3" in page_from_lab("formgrader/api/assignments")
    assert "90 / 90" in run("course", "demo")
    full_marks = {"ps3": 90, "ps10": 90, "lab1": 80}
    for assignment in full_marks:
        students = SyntheticClass(Path.cwd(), assignment)
        students.submit(Path.cwd(), "synthetic", students.notebook(students.solutions()))
    students = SyntheticClass(Path.cwd(), "ps3")
    peek = f"def exponential_mle(waits):\n    open({str(template() / 'source/ps3/ps3.ipynb')!r})"
    students.submit(Path.cwd(), "peeking", students.notebook({"exponential_mle": peek}))
    run("nbgrader", "autograde", "*")
    assert "PermissionError" in Path("autograded/peeking/ps3/ps3.grading.json").read_text()
    for assignment, most in full_marks.items():
        record = json.loads(Path("autograded/synthetic", assignment, f"{assignment}.grading.json").read_bytes())
        assert sum(verdict["score"] for verdict in record["verdicts"].values()) == most


if "student" in sys.argv:
    assert importlib.util.find_spec("coursegrader") is None
else:
    try_as_instructor()
assert b"Start here" in page_from_lab("api/contents/notebooks/00_start_here.ipynb")
assert last_output("notebooks/03_taxi_posterior.ipynb")
assert "Unanswered" in last_output("release/ps3/ps3.ipynb")
print("works")
