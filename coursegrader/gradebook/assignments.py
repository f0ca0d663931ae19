"""Gathering all that grading needs to know of an assignment."""

import fnmatch

from nbgrader.api import Gradebook
from nbgrader.converters import Autograde
from nbgrader.preprocessors import IgnorePattern

from coursegrader.gradebook.given import given_files
from coursegrader.gradebook.masters import load_masters
from coursegrader.model.assignment import Assignment
from coursegrader.model.course import Course
from coursegrader.model.settings import Grading


def load_assignment(course: Course, gradebook: Gradebook, name: str) -> Assignment:
    masters = load_masters(course, gradebook, name)
    chosen = [master for master in masters if fnmatch.fnmatchcase(master.name, course.folders.notebook_id)]
    source = course.folder("source", name)
    given = {path.relative_to(source).as_posix() for path in given_files(course, name).files}
    given -= set(Autograde(course.folders, config=course.config).exclude_overwriting.get(name, []))
    files = {path: (source / path).read_bytes() for path in given}
    harmless = IgnorePattern(config=course.config)
    return Assignment(
        name=name,
        masters=chosen,
        notebook_names=[master.name for master in masters],
        given_files=files,
        ignore=course.folders.ignore,
        limits=Grading(config=course.config),
        released_notebooks={path.name: path.read_bytes() for path in course.folder("release", name).glob("*.ipynb")},
        harmless_stderr=harmless.pattern if harmless.enabled else "",
    )
