"""`nbgrader autograde` with this course's settings against an unconfigured nbgrader, on the same submissions."""

import argparse
import tempfile
from dataclasses import dataclass
from pathlib import Path

from nbgrader.api import Gradebook

from benchmarks.common import Timing, compile_project, make_class, print_row, timed
from benchmarks.library_class import LIBRARIES, make_library_class

Scores = dict[tuple[str, str], float | None]


def scores(root: Path, assignment: str) -> Scores:
    with Gradebook(f"sqlite:///{root / 'gradebook.db'}") as gradebook:
        return {
            (submission.student_id, grade.name): grade.auto_score
            for submission in gradebook.find_assignment(assignment).submissions
            for notebook in submission.notebooks
            for grade in notebook.grades
        }


@dataclass
class Measured:
    grading: Timing
    feedback: Timing
    scores: Scores


def measure(assignment: str, options: argparse.Namespace, stock: bool) -> Measured:
    """Grade a new class, and write its feedback."""
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch, "course")
        if assignment in LIBRARIES:
            make_library_class(root, assignment, options.students, options.seed, stock)
        else:
            make_class(root, assignment, options.students, options.seed, stock, options.unlisted)
        grading = timed(root, "nbgrader", "autograde", assignment)
        feedback = timed(root, "nbgrader", "generate_feedback", assignment)
        return Measured(grading, feedback, scores(root, assignment))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    default = [*(f"ps{k}" for k in range(1, 9)), "statsmodels"]
    parser.add_argument("assignments", nargs="*", default=default, help=f"a set, or one of: {', '.join(LIBRARIES)}")
    parser.add_argument("--students", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--unlisted", type=float, default=0, help="the share of mistakes that no check lists")
    parser.add_argument("--skip-stock", action="store_true", help="time this course's grader alone")
    arguments = parser.parse_args()
    compile_project()
    print(f"{arguments.students} students, in seconds (and seconds of CPU)")
    print("| Assignment | Grading | Feedback | Stock grading | Stock feedback | Ratio in grading | Scores |")
    for assignment in arguments.assignments:
        ours = measure(assignment, arguments, stock=False)
        row = [assignment, ours.grading, ours.feedback]
        if not arguments.skip_stock:
            stock = measure(assignment, arguments, stock=True)
            row += [stock.grading, stock.feedback, f"{stock.grading.seconds / ours.grading.seconds:.1f}"]
            row.append("identical" if stock.scores == ours.scores else "DIFFERENT")
        print_row(*row)


if __name__ == "__main__":
    main()
