"""Who belongs on an assignment's lists."""

from coursegrader.model.course import Course
from coursegrader.model.origins import load_origins, stand_ins
from coursegrader.model.standing import Standing, Standings, Status


def class_list(course: Course, standings: Standings) -> list[Standing]:
    """A group from another assignment has not failed to hand in, nor has a student whose group did."""
    excepted = stand_ins(course)
    for origin in load_origins(course, standings.assignment).values():
        excepted.update(origin.members)
    everyone = standings.students.values()
    return [standing for standing in everyone if standing.status != Status.MISSING or standing.student not in excepted]
