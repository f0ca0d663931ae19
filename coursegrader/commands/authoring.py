"""Commands for writing assignments."""

from __future__ import annotations

from typing import TYPE_CHECKING

import click

from coursegrader.commands.common import in_course, list_names

if TYPE_CHECKING:
    from coursegrader.model.course import Course

commands = click.Group()


@commands.command()
@click.argument("assignment")
@in_course
def tabulate(course: Course, assignment: str) -> int:
    """Compute the values in an assignment's test cells."""
    from coursegrader.authoring import tabulate as tables

    course.require(assignment)
    for path in course.source_notebooks(assignment):
        changed, warnings = tables.tabulate(path)
        if changed:
            print(f"{path.name}: updated {', '.join(changed)}. Reload it from disk.")
        else:
            print(f"{path.name} is up to date.")
        if warnings:
            list_names("The cases need more work", warnings)
            return 1
    return 0
