"""Time every command and page, for each size of class."""

import argparse
import tempfile
from pathlib import Path

from benchmarks.commands import Term
from benchmarks.common import compile_project, print_row
from benchmarks.pages import time_pages


def run_term(size: int, port: int) -> Term:
    with tempfile.TemporaryDirectory() as scratch:
        term = Term(Path(scratch, "course").resolve(), size)
        for stage in (term.prepare, term.take_in, term.grade, term.decide, term.mark, term.give_back):
            stage()
        term.timings |= time_pages(term.root, "lab1", port)
    return term


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("students", nargs="*", type=int, default=[1, 600])
    parser.add_argument("--port", type=int, default=8899)
    arguments = parser.parse_args()
    compile_project()
    terms = [run_term(size, arguments.port) for size in arguments.students]
    print_row("Seconds (and seconds of CPU)", *(f"Class of {term.size:,}" for term in terms))
    for name in terms[0].timings:
        print_row(name, *(term.timings[name] for term in terms))
    print_row("Memory in grading", *(f"{term.megabytes:.0f} MB" for term in terms))


if __name__ == "__main__":
    main()
