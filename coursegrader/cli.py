"""The `course` command. Each module of `coursegrader.commands` declares its own, which return an exit status."""

import atexit
import gc
import sys

import click
from traitlets import TraitError

from coursegrader.commands import authoring, deadlines, folder, grading, lms, marking, results
from coursegrader.model.errors import CourseError
from coursegrader.model.faults import sentence_for

_MODULES = (authoring, deadlines, folder, grading, lms, marking, results)


@click.command(
    cls=click.CommandCollection,
    sources=[module.commands for module in _MODULES],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 120},
)
@click.version_option(package_name="inference-course")
def course() -> None:
    """What nbgrader lacks for running a course. Commands work from any subfolder of one.

    Exit status: 0 if all was done, 1 if something was refused or someone was left out, 2 for a wrong command line.
    """


def _start_quickly() -> None:
    """Most of a command's time goes on importing nbgrader, and more than half of that can be spared."""
    # jsonschema takes a second to set up this optional package, for a format that no notebook's schema uses.
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
    gc.set_threshold(50_000)  # Imports make many objects and little garbage.
    atexit.register(gc.freeze)  # Or else Python looks through them all once more as it ends.


def main() -> int:
    _start_quickly()
    sys.stdout.reconfigure(errors="replace")  # type: ignore[union-attr]
    try:
        return int(course.main(prog_name="course", standalone_mode=False))
    except click.ClickException as error:
        error.show()
        return error.exit_code
    except click.Abort:
        print("course: interrupted. Nothing is lost: run the command again to finish.", file=sys.stderr)
        return 130
    except CourseError as error:
        print(f"course: {error}", file=sys.stderr)
    except TraitError as error:
        print(f"course: A setting in nbgrader_config.py is wrong. {error}", file=sys.stderr)
    except OSError as error:
        print(f"course: {sentence_for(error)}", file=sys.stderr)
    return 1
