"""The `course` command's arguments. Nothing heavy is imported until they are parsed, so `--help` is instant."""

import argparse
import sys
from pathlib import Path

from coursegrader.errors import CourseError
from helpers.lab import course_root, open_lab

_EPILOG = """Commands work from any subfolder of a course. Exit status: 0 if all was done, 1 if something was refused or
someone was left out, 2 for a wrong command line."""


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser("course", description="What nbgrader lacks for running this course.", epilog=_EPILOG)
    commands = top.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, summary: str, more: str = "", assignment: bool = True) -> argparse.ArgumentParser:
        added = commands.add_parser(name, help=summary, description=f"{summary[0].upper()}{summary[1:]}. {more}")
        if assignment:
            added.add_argument("assignment", help="such as ps3")
        return added

    command("lab", "open JupyterLab on the start page", "Further options go to JupyterLab.", False)
    demo = command("demo", "grade a small synthetic class in a scratch folder", "", False)
    demo.add_argument("assignment", nargs="?", default="ps3", help="default: ps3")
    demo.add_argument("--unconfined", action="store_true", help="for a system that cannot confine code")
    init = command("init", "make a course folder", "No file that is already there is overwritten.", False)
    init.add_argument("folder", type=Path)

    handout = command("handout", "build the students' copy", "It holds no solution or hidden case.", False)
    handout.add_argument("out", type=Path, help="a .zip, a new folder, or the folder of an earlier handout")
    handout.add_argument("assignments", nargs="*", help="the problem sets to include; default: all")

    deadline = command("deadline", "set or show a deadline", "Times are in the course's time zone.")
    deadline.add_argument("time", nargs="?", help="such as '2027-02-24 18:00', or 'none' to remove it")
    extend = command("extend", "give one student more time", "It works before they submit, too.")
    extend.add_argument("student", help="their id in the gradebook")
    extend.add_argument("--days", type=float, required=True, help="days after the deadline; 0 ends the extension")
    handed_in = command("handed-in", "record when a student handed in", "Canvas downloads carry no times.")
    handed_in.add_argument("student", help="their id in the gradebook")
    handed_in.add_argument("time", help="such as '2027-02-25 09:30'")

    imports = command("import", "unpack a Canvas or Moodle download", "Replaced work is kept in imported/replaced/.")
    imports.add_argument("download", type=Path, help="the zip of all submissions")
    imports.add_argument("--worksheet", type=Path, help="Moodle's grading worksheet, for times and email addresses")
    command("grade", "bring tests, scores and feedback up to date", "Lists changed scores; keeps manual marks.")
    feedback = command("feedback", "write the feedback pages, and zip them for Canvas or Moodle")
    feedback.add_argument("-o", "--output", type=Path, help="the zip to write")
    command("report", "write the class report", "It is one page, in reports/.")
    export = command("export", "fill scores into a copy of a Canvas or Moodle sheet", "Names everyone left out.")
    export.add_argument("--into", type=Path, required=True, help="your Canvas gradebook or Moodle worksheet, as CSV")
    export.add_argument("-o", "--output", type=Path, required=True, help="the filled copy to write")
    export.add_argument("--column", help="the assignment's title in Canvas, if it is not recognised")
    command("tabulate", "compute the values in an assignment's test cells", "See docs/authoring.md.")
    return top


def main() -> int:
    arguments, extra = parser().parse_known_args()
    if extra and arguments.command != "lab":
        parser().error(f"unrecognised arguments: {' '.join(extra)}")
    sys.stdout.reconfigure(errors="replace")  # type: ignore[union-attr]
    try:
        return _run(vars(arguments), extra)
    except CourseError as error:
        print(f"course: {error}", file=sys.stderr)
    except OSError as error:
        print(f"course: {error.filename or 'A file'}: {error.strerror or error}.", file=sys.stderr)
    except KeyboardInterrupt:
        print("course: interrupted. Nothing is lost: run the command again to finish.", file=sys.stderr)
        return 130
    return 1


def _run(arguments: dict, extra: list[str]) -> int:
    name, root = arguments.pop("command"), course_root()
    if root is None and name not in ("init", "demo"):
        raise CourseError(
            "This is not inside a course folder: no nbgrader_config.py is here or above. See `course init`."
        )
    if root and name == "lab":
        return open_lab(root, extra)

    from coursegrader import commands

    if name in ("init", "demo"):
        return int(getattr(commands, name)(**arguments))
    assert root is not None
    return int(commands.IN_A_COURSE[name](commands.Course.at(root), **arguments))
