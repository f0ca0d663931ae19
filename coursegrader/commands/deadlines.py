"""Commands about deadlines and late work."""

from __future__ import annotations

from typing import TYPE_CHECKING

import click

from coursegrader.commands.common import in_course
from coursegrader.model.errors import CourseError

if TYPE_CHECKING:
    from coursegrader.model.course import Course

commands = click.Group()


@commands.command()
@click.argument("assignment")
@click.argument("time", required=False)
@in_course
def deadline(course: Course, assignment: str, time: str | None) -> int:
    """Set or show a deadline.

    TIME is in the course's zone, such as '2027-02-24 18:00'; 'none' removes the deadline.
    """
    from coursegrader.gradebook.opening import open_gradebook
    from coursegrader.gradebook.plugins.late import LatePenalty
    from coursegrader.gradebook.register import ensure_registered
    from coursegrader.model.times import course_zone, read_time, show_time

    zone = course_zone(course)
    ensure_registered(course, assignment)
    with open_gradebook(course) as gradebook:
        known = gradebook.find_assignment(assignment)
        if time is not None:
            known.duedate = None if time.lower() == "none" else read_time(time, zone)
            for submission in known.submissions if known.duedate is None else []:
                submission.extension = None
            gradebook.db.commit()
        print(
            f"{assignment} is due {show_time(known.duedate, zone)}."
            if known.duedate
            else f"{assignment} has no deadline."
        )
    percent = LatePenalty(config=course.config).percent_per_day
    print(f"Late work loses {percent:g}% of its score a day (LatePenalty.percent_per_day in nbgrader_config.py).")
    return 0


@commands.command("extend")
@click.argument("assignment")
@click.argument("student")
@click.option("--days", type=float, required=True, help="Days after the deadline; 0 ends the extension.")
@in_course
def extension(course: Course, assignment: str, student: str, days: float) -> int:
    """Give one student more time. It works before they submit, too."""
    from coursegrader.gradebook.deadlines import extend
    from coursegrader.gradebook.opening import open_gradebook
    from coursegrader.gradebook.register import ensure_registered
    from coursegrader.model.times import course_zone, show_time

    if not 0 <= days <= 3650:
        raise CourseError("--days must be from 0 to 3650.")
    ensure_registered(course, assignment)
    with open_gradebook(course) as gradebook:
        if student not in {*(known.id for known in gradebook.students), *(who for _, who in course.find("submitted"))}:
            raise CourseError(f"There is no student {student!r}. To add one: nbgrader db student add ID")
        due = extend(gradebook, assignment, student, days)
    print(f"For {student}, {assignment} is due {show_time(due, course_zone(course))}.")
    return 0


@commands.command()
@click.argument("assignment")
@click.argument("student")
@click.argument("time")
@in_course
def handed_in(course: Course, assignment: str, student: str, time: str) -> int:
    """Record when a student handed in. Canvas downloads carry no times."""
    from coursegrader.model.freshness import set_time
    from coursegrader.model.times import course_zone, read_time, show_time

    if (assignment, student) not in course.find("submitted"):
        raise CourseError(f"There is no submission of {assignment} from {student!r}.")
    moment = read_time(time, zone := course_zone(course))
    with course.locked():
        submitted, autograded = (course.folder(step, assignment, student) for step in ("submitted", "autograded"))
        set_time(submitted, autograded, moment)
    print(f"{student} handed in {assignment} on {show_time(moment, zone)}. Run `course grade {assignment}`.")
    return 0
