"""Opening a course folder and its gradebook as nbgrader does."""

from pathlib import Path

from nbgrader.api import Gradebook
from nbgrader.coursedir import CourseDirectory
from traitlets.config import PyFileConfigLoader

from coursegrader.model.course import Course


def open_course(root: Path) -> Course:
    config = PyFileConfigLoader("nbgrader_config.py", str(root)).load_config()
    return Course(CourseDirectory(config=config), config)


def open_gradebook(course: Course) -> Gradebook:
    return Gradebook(course.folders.db_url, course.folders.course_id)
