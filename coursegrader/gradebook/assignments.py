"""Gathering all that grading needs to know of an assignment."""

import fnmatch
from pathlib import Path

from nbgrader.api import Gradebook
from nbgrader.converters import Autograde
from nbgrader.utils import find_all_files

from coursegrader.gradebook.masters import load_masters
from coursegrader.model.assignment import Assignment
from coursegrader.model.course import Course
from coursegrader.model.settings import Grading


def load_assignment(course: Course, gradebook: Gradebook, name: str) -> Assignment:
    masters = load_masters(course, gradebook, name)
    chosen = [master for master in masters if fnmatch.fnmatchcase(master.name, course.folders.notebook_id)]
    source = course.folder("source", name)
    ignore = course.folders.ignore
    given = {Path(path).relative_to(source).as_posix() for path in find_all_files(str(source), [*ignore, "*.ipynb"])}
    given -= set(Autograde(course.folders, config=course.config).exclude_overwriting.get(name, []))
    files = {path: (source / path).read_bytes() for path in given}
    return Assignment(name, chosen, [master.name for master in masters], files, ignore, Grading(config=course.config))
