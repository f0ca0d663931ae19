"""What each `course` command does and prints. Each returns its exit status."""

from collections.abc import Callable
from pathlib import Path

from nbgrader.converters import Autograde

from coursegrader.course import Course
from coursegrader.deadlines import course_zone, extend, read_time, show_time
from coursegrader.errors import CourseError
from coursegrader.grading.freshness import set_time
from coursegrader.release.register import ensure_registered, register
from coursegrader.settings import LatePenalty

# The stages are imported where they are used: most commands need neither NumPy nor Matplotlib.


def init(folder: Path) -> int:
    from coursegrader.new_course import create_course

    copied, kept = create_course(folder)
    print(f"Copied {copied} files to {folder}. In that folder, run `course lab`.")
    _name("Already there, and left as they were", kept[:10] + [f"{len(kept) - 10} more"] * (len(kept) > 10))
    return 0


def demo(assignment: str, unconfined: bool) -> int:
    from coursegrader.demo import run_demo

    run_demo(assignment, not unconfined)
    return 0


def handout(course: Course, out: Path, assignments: list[str]) -> int:
    from coursegrader.release.handout import write_handout

    assignments = assignments or course.assignments()
    kept = write_handout(course, out.resolve(), assignments)
    print(f"Wrote {out}, with the lessons and {', '.join(assignments)}.")
    _name("Left as they were, in case they hold work (delete one to have it replaced)", kept)
    return 0


def deadline(course: Course, assignment: str, time: str | None) -> int:
    zone = course_zone(course)
    ensure_registered(course, assignment)
    with course.gradebook() as gradebook:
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


def extension(course: Course, assignment: str, student: str, days: float) -> int:
    if not 0 <= days <= 3650:
        raise CourseError("--days must be from 0 to 3650.")
    ensure_registered(course, assignment)
    with course.gradebook() as gradebook:
        if student not in {*(known.id for known in gradebook.students), *(who for _, who in course.find("submitted"))}:
            raise CourseError(f"There is no student {student!r}. To add one: nbgrader db student add ID")
        due = extend(gradebook, assignment, student, days)
    print(f"For {student}, {assignment} is due {show_time(due, course_zone(course))}.")
    return 0


def handed_in(course: Course, assignment: str, student: str, time: str) -> int:
    if (assignment, student) not in course.find("submitted"):
        raise CourseError(f"There is no submission of {assignment} from {student!r}.")
    moment = read_time(time, zone := course_zone(course))
    with course.locked():
        submitted, autograded = (course.folder(step, assignment, student) for step in ("submitted", "autograded"))
        set_time(submitted, autograded, moment)
    print(f"{student} handed in {assignment} on {show_time(moment, zone)}. Run `course grade {assignment}`.")
    return 0


def import_(course: Course, assignment: str, download: Path, worksheet: Path | None) -> int:
    from coursegrader.intake.importing import import_download

    imported = import_download(course, assignment, download, worksheet)
    print(f"{assignment}: {imported.new} new, {len(imported.replaced)} replaced, {imported.unchanged} unchanged.")
    _name("Replaced (the earlier files are in imported/replaced/)", imported.replaced)
    _name("Flagged late by Canvas (a penalty needs the time: see `course handed-in`)", imported.late)
    _name("Uploaded more than one notebook (one with the proper name is graded first)", imported.several)
    _name("Passed over, as belonging to no student", imported.strays)
    _name("Problems", imported.problems)
    return bool(imported.problems)


def grade(course: Course, assignment: str) -> int:
    from coursegrader.grading.batch import grade_class, is_stale
    from coursegrader.results.feedback import write_feedback
    from coursegrader.results.standings import Status, read_standings, stored_scores

    course.require(assignment)
    with course.locked():
        before = stored_scores(course, assignment)
        register(course, assignment)
        students = course.students("submitted", assignment)
        summary = grade_class(course, assignment, students, is_stale, Autograde(course.folders, config=course.config))
        pages = write_feedback(course, assignment)
        standings = read_standings(course, assignment).students.values()
    print(*summary.lines(), sep="\n")
    changed = [s for s in standings if s.has_score and before.get(s.student, s.score) != s.score]
    _name("Scores that changed", [f"{s.label}: {before[s.student]:g} → {s.score:g}" for s in changed])
    awaiting = sum(standing.status == Status.AWAITING for standing in standings)
    print(f"{len(changed)} scores changed, {awaiting} await manual marks, and {len(pages)} have feedback in feedback/.")
    return bool(summary.failed)


def feedback(course: Course, assignment: str, output: Path | None) -> int:
    from coursegrader.results.export import zip_feedback
    from coursegrader.results.feedback import write_feedback

    pages = write_feedback(course, assignment)
    print(f"{assignment}: wrote feedback for {len(pages)} students in feedback/.")
    ungraded = [student for student in course.students("submitted", assignment) if student not in pages]
    _name("Not yet graded", ungraded)
    left_out = zip_feedback(course, assignment, pages, output) if output else []
    _name(f"Not in {output}, because they were not imported", left_out)
    return bool(ungraded or left_out)


def report(course: Course, assignment: str) -> int:
    from coursegrader.results.report import write_report

    print(write_report(course, assignment))
    return 0


def export(course: Course, assignment: str, into: Path, output: Path, column: str | None) -> int:
    from coursegrader.results.export import fill_sheet

    filled = fill_sheet(course, assignment, into, output, column)
    scaled = f", scaled to the sheet's {filled.scaled_to:g} points" if filled.scaled_to else ""
    if not filled.has_maximum:
        scaled = ", not scaled, since the sheet gives no maximum"
    print(f"Wrote {output} with {filled.count} scores{scaled}.")
    for reason, names in filled.left.items():
        _name(f"Not filled in, {reason}", names)
    return not filled.is_complete


def tabulate(course: Course, assignment: str) -> int:
    from coursegrader.authoring import tabulate as tables

    course.require(assignment)
    for path in course.source_notebooks(assignment):
        changed, warnings = tables.tabulate(path)
        print(
            f"{path.name}: updated {', '.join(changed)}. Reload it from disk."
            if changed
            else f"{path.name} is up to date."
        )
        if warnings:
            _name("The cases need more work", warnings)
            return 1
    return 0


def _name(heading: str, names: list[str]) -> None:
    if names:
        print(f"{heading}:", *names, sep="\n  ")


IN_A_COURSE: dict[str, Callable[..., int]] = {
    "handout": handout,
    "deadline": deadline,
    "extend": extension,
    "handed-in": handed_in,
    "import": import_,
    "grade": grade,
    "feedback": feedback,
    "report": report,
    "export": export,
    "tabulate": tabulate,
}
