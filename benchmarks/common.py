"""Synthetic classes to time, and a stopwatch for whole commands."""

import compileall
import random
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

import psutil

from coursegrader.authoring.synthetic import WRITTEN, SyntheticClass
from coursegrader.release.new_course import create_course

ROOT = Path(__file__).resolve().parent.parent
PROGRAMS = Path(sys.executable).parent


def compile_project() -> None:
    for package in ("helpers", "coursegrader"):
        compileall.compile_dir(ROOT / package, quiet=1)


def make_class(root: Path, assignment: str, size: int, seed: int, stock: bool = False) -> Path:
    """A course with `size` distinct submissions: solutions, listed mistakes and blanks."""
    create_course(root)
    if stock:
        (root / "nbgrader_config.py").unlink()
    timed(root, "nbgrader", "generate_assignment", assignment, "--force")
    students, rng = SyntheticClass(root, assignment), random.Random(seed)
    for k in range(size):
        answers = students.partly_right(rng, skill=rng.uniform(0.6, 1))
        answers = {name: f"# Synthetic student {k}\n{answer}" for name, answer in answers.items()}
        students.submit(root, str(1000 + k), students.notebook(answers | {"interpretation": f"{WRITTEN} ({k})"}))
    return root


def timed(folder: Path, program: str, *arguments: object) -> float:
    start = time.perf_counter()
    subprocess.run([PROGRAMS / program, *map(str, arguments)], cwd=folder, check=True, capture_output=True)
    return time.perf_counter() - start


class PeakMemory(threading.Thread):
    """The most memory that this process's descendants hold together, with shared pages counted once."""

    megabytes = 0.0
    is_done = False

    def run(self) -> None:
        while not self.is_done:
            total = 0
            for child in psutil.Process().children(recursive=True):
                with suppress(psutil.Error):
                    total += child.memory_full_info().pss
            self.megabytes = max(self.megabytes, total / 1e6)
            time.sleep(1)
