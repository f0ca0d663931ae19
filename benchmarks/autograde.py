"""`nbgrader autograde` with this course's settings against an unconfigured nbgrader, on the same submissions."""

import argparse
import tempfile
from pathlib import Path

from nbgrader.api import Gradebook

from benchmarks.common import compile_project, make_class, timed
from benchmarks.library_class import LIBRARIES, make_library_class


def scores(root: Path, assignment: str) -> dict[tuple[str, str], float | None]:
    with Gradebook(f"sqlite:///{root / 'gradebook.db'}") as gradebook:
        return {
            (submission.student_id, grade.name): grade.auto_score
            for submission in gradebook.find_assignment(assignment).submissions
            for notebook in submission.notebooks
            for grade in notebook.grades
        }


def measure(assignment: str, students: int, seed: int, stock: bool) -> tuple[float, dict]:
    """The seconds that grading a new class takes, and its scores."""
    make = make_library_class if assignment in LIBRARIES else make_class
    with tempfile.TemporaryDirectory() as scratch:
        root = make(Path(scratch, "course"), assignment, students, seed, stock)
        return timed(root, "nbgrader", "autograde", assignment), scores(root, assignment)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    default = [*(f"ps{k}" for k in range(1, 9)), "statsmodels"]
    parser.add_argument("assignments", nargs="*", default=default, help=f"a set, or one of: {', '.join(LIBRARIES)}")
    parser.add_argument("--students", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--skip-stock", action="store_true", help="time this course's grader alone")
    arguments = parser.parse_args()
    compile_project()
    print("| Set | Students | Stock (s) | This course (s) | Ratio | Scores |\n|---|---|---|---|---|---|")
    for assignment in arguments.assignments:
        ours, our_scores = measure(assignment, arguments.students, arguments.seed, stock=False)
        if arguments.skip_stock:
            print(f"| {assignment} | {arguments.students} | | {ours:.1f} | | |", flush=True)
            continue
        stock, stock_scores = measure(assignment, arguments.students, arguments.seed, stock=True)
        same = "identical" if stock_scores == our_scores else "DIFFERENT"
        row = f"| {assignment} | {arguments.students} | {stock:.1f} | {ours:.1f} | {stock / ours:.1f} | {same} |"
        print(row, flush=True)


if __name__ == "__main__":
    main()
