"""Commands about deadlines and late work."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

import click

from coursegrader.commands.common import PATH, in_course, list_names
from coursegrader.model.errors import CourseError

if TYPE_CHECKING:
    from coursegrader.model.course import Course
    from coursegrader.model.standing import Standing, Standings

commands = click.Group()
_flagged = click.option("--flagged", is_flag=True, help="Everyone whose work may be late and has no time.")


@commands.command()
@click.argument("assignment")
@click.argument("time", required=False)
@in_course
def deadline(course: Course, assignment: str, time: str | None) -> int:
    """Set or show a deadline.

    TIME is in the course's zone, such as '2027-02-24 18:00'; 'none' removes the deadline, and keeps extensions.
    """
    from coursegrader.gradebook.deadlines import set_deadline, settle
    from coursegrader.gradebook.plugins.late import LatePenalty
    from coursegrader.gradebook.standings import read_standings
    from coursegrader.model.time_text import read_time
    from coursegrader.model.times import course_zone, show_time

    zone = course_zone(course)
    if time is None:
        standings = read_standings(course, assignment)
    else:
        set_deadline(course, assignment, None if time.lower() == "none" else read_time(time, zone))
        standings = settle(course, assignment)
    if standings.due:
        print(f"{assignment} is due {show_time(standings.due, zone)}.")
    else:
        print(f"{assignment} has no deadline.")
    own = [
        f"{s.label}: {show_time(s.due, zone)}" for s in standings.students.values() if s.due and s.due != standings.due
    ]
    list_names("With a deadline of their own", own)
    percent = LatePenalty(config=course.config).percent_per_day
    print(f"Late work loses {percent:g}% of its score a day (LatePenalty.percent_per_day in nbgrader_config.py).")
    return 0


@commands.command("extend")
@click.argument("assignment")
@click.argument("students", nargs=-1, required=True)
@click.option("--days", type=float, required=True, help="Calendar days after the deadline; 0 ends the extension.")
@in_course
def extension(course: Course, assignment: str, students: tuple[str, ...], days: float) -> int:
    """Give students more time. It works before they submit, too."""
    from coursegrader.gradebook.deadlines import extend, settle
    from coursegrader.gradebook.standings import read_standings
    from coursegrader.model.times import course_zone, show_time

    if not 0 <= days <= 3650:
        raise CourseError("--days must be from 0 to 3650.")
    standings = read_standings(course, assignment)
    if standings.due is None:
        raise CourseError(f"{assignment} has no deadline to extend. Set one with `course deadline`.")
    _require_known(course, standings, students)
    extend(course, assignment, students, days)
    standings = settle(course, assignment)
    for student in students:
        if due := standings.students[student].due:
            print(f"For {student}, {assignment} is due {show_time(due, course_zone(course))}.")
    _name_shared_work(course, assignment, students)
    return 0


@commands.command()
@click.argument("assignment")
@click.argument("words", nargs=-1, metavar="[STUDENT]... [TIME]")
@_flagged
@click.option("--sheet", type=PATH, help="A CSV file with a student's id and a time in each row.")
@in_course
def handed_in(course: Course, assignment: str, words: tuple[str, ...], flagged: bool, sheet: Path | None) -> int:
    """Record when students handed in. Canvas downloads carry no times."""
    from coursegrader.gradebook.deadlines import settle
    from coursegrader.gradebook.standings import read_standings
    from coursegrader.model.origins import confirm_times, graded_as
    from coursegrader.model.stamps import write_time
    from coursegrader.model.time_sheet import read_time_sheet
    from coursegrader.model.time_text import read_time
    from coursegrader.model.times import course_zone, show_time

    zone = course_zone(course)
    if sheet and not words and not flagged:
        times = read_time_sheet(sheet, zone)
    elif not sheet and (len(words) > 1 or (words and flagged)):
        students = _chosen(read_standings(course, assignment), words[:-1], flagged)
        times = dict.fromkeys(students, read_time(words[-1], zone))
    else:
        raise click.UsageError("Give students and a time, or --flagged and a time, or --sheet alone.")
    owners = graded_as(course, assignment)
    # Of several members' times, the latest counts.
    times = {owners.get(student, student): times[student] for student in sorted(times, key=times.__getitem__)}
    if unknown := sorted(times.keys() - course.students("submitted", assignment)):
        raise CourseError(f"There is no submission of {assignment} from {', '.join(map(repr, unknown))}.")
    with course.locked():
        for student, moment in times.items():
            write_time(course.folder("submitted", assignment, student), moment)
        confirm_times(course, assignment, times)
        standings = settle(course, assignment)
    for student, moment in times.items():
        print(f"{student} handed in {assignment} on {show_time(moment, zone)}{_cost(standings.students[student])}.")
    list_names("Still without a time", [s.label for s in standings.students.values() if _needs_time(s)])
    return 0


@commands.command()
@click.argument("assignment")
@click.argument("students", nargs=-1)
@_flagged
@click.option("--undo", is_flag=True, help="Apply the penalty again.")
@in_course
def excuse(course: Course, assignment: str, students: tuple[str, ...], flagged: bool, undo: bool) -> int:
    """Waive the late penalty for some students."""
    from coursegrader.gradebook.deadlines import settle
    from coursegrader.gradebook.standings import read_standings
    from coursegrader.model.adjustments import adjusting

    if not (students or (flagged and not undo)):
        raise click.UsageError("Name some students, or to excuse many give --flagged.")
    standings = read_standings(course, assignment)
    _require_known(course, standings, students)
    chosen = _chosen(standings, students, flagged)
    with adjusting(course, assignment) as adjustments:
        excused = set(adjustments.excused)
        adjustments.excused = sorted(excused.difference(chosen) if undo else excused.union(chosen))
    settle(course, assignment)
    print(f"{assignment}: the late penalty {'applies again to' if undo else 'is waived for'} {', '.join(chosen)}.")
    _name_shared_work(course, assignment, chosen)
    return 0


def _name_shared_work(course: Course, assignment: str, students: Iterable[str]) -> None:
    from coursegrader.model.origins import graded_as

    owners = graded_as(course, assignment)
    shared = [f"{student}: graded as {owners[student]}" for student in students if student in owners]
    list_names("Work has one penalty, so this counts for all its authors", shared)


def _needs_time(standing: Standing) -> bool:
    return standing.lacks_time and not standing.is_excused


def _chosen(standings: Standings, named: Iterable[str], flagged: bool) -> list[str]:
    chosen = list(named)
    if flagged:
        chosen += [student for student, standing in standings.students.items() if _needs_time(standing)]
    if not chosen:
        raise CourseError(f"No work on {standings.assignment} is flagged as late and without a time.")
    return list(dict.fromkeys(chosen))


def _require_known(course: Course, standings: Standings, students: Iterable[str]) -> None:
    known = {*standings.students, *(student for _, student in course.find("submitted"))}
    for student in students:
        if student not in known:
            raise CourseError(f"There is no student {student!r}. To add one: nbgrader db student add ID")


def _cost(standing: Standing) -> str:
    if not standing.days_late:
        return ""
    if not standing.has_score:
        return f": {standing.lateness}"
    return f": {standing.lateness}, which costs {standing.penalty:g} points"
