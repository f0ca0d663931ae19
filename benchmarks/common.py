"""Synthetic classes to time, and a stopwatch for whole commands."""

import compileall
import os
import random
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

from coursegrader.authoring.synthetic import SyntheticClass
from coursegrader.release.new_course import create_course
from tests.assignments.mutants import code_mutants

ROOT = Path(__file__).resolve().parent.parent
PROGRAMS = Path(sys.executable).parent


def compile_project() -> None:
    for package in ("helpers", "coursegrader"):
        compileall.compile_dir(ROOT / package, quiet=1)


def make_class(root: Path, assignment: str, size: int, seed: int, stock: bool = False, unlisted: float = 0) -> Path:
    create_course(root)
    if stock:
        (root / "nbgrader_config.py").unlink()
    timed(root, "nbgrader", "generate_assignment", assignment, "--force")
    students = SyntheticClass(root, assignment)
    for student, notebook in synthetic_notebooks(students, size, seed, unlisted):
        students.submit(root, student, notebook)
    return root


def synthetic_notebooks(
    students: SyntheticClass, size: int, seed: int, unlisted: float = 0
) -> Iterator[tuple[str, dict]]:
    """Each student's id and notebook: solutions, mistakes and blanks. No two have an answer in common.

    About the share `unlisted` of the mistakes are the solution with one thing changed, and the rest are listed ones.
    """
    rng = random.Random(seed)
    written = students.written()
    solutions = students.solutions()
    mutants = _mutants(solutions) if unlisted else {}
    for k in range(size):
        answers = students.partly_right(rng, skill=rng.uniform(0.6, 1))
        for name, answer in answers.items():
            if answer != solutions[name] and mutants.get(name) and rng.random() < unlisted:
                answers[name] = rng.choice(mutants[name])
        answers = {name: f"# Synthetic student {k}\n{answer}" for name, answer in answers.items()}
        answers |= {name: f"{text} ({k})" for name, text in written.items()}
        yield str(1000 + k), students.notebook(answers)


def _mutants(solutions: dict[str, str]) -> dict[str, list[str]]:
    """Not of a `while` loop, which could then run until the time limit."""
    mutants = {}
    for name, solution in solutions.items():
        if "while " not in solution:
            mutants[name] = [source for _, source in code_mutants(solution)]
    return mutants


@dataclass
class Timing:
    seconds: float
    cpu: float

    def __str__(self) -> str:
        return f"{self.seconds:.2f} ({self.cpu:.2f})"


def timed(folder: Path, program: str, *arguments: object) -> Timing:
    """A whole command. Its CPU time includes that of the processes which it starts."""
    start, cpu = time.perf_counter(), _cpu_of_children()
    command = [PROGRAMS / program, *map(str, arguments)]
    finished = subprocess.run(command, cwd=folder, check=False, capture_output=True, text=True)
    if finished.returncode:
        raise SystemExit(f"{program} {arguments} failed:\n{finished.stdout}{finished.stderr}")
    return Timing(time.perf_counter() - start, _cpu_of_children() - cpu)


def _cpu_of_children() -> float:
    times = os.times()
    return times.children_user + times.children_system


def print_row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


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
