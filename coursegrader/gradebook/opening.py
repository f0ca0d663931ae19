"""Opening a course folder and its gradebook as nbgrader does."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from nbgrader.api import Base, Gradebook, InvalidEntry
from nbgrader.coursedir import CourseDirectory
from nbgrader.dbutil import ALEMBIC_DIR
from sqlalchemy import create_engine, inspect, make_url, text
from sqlalchemy.exc import DBAPIError

from coursegrader.model.course import Course
from coursegrader.model.errors import CourseError
from coursegrader.model.faults import unusable
from coursegrader.model.site import course_config


def open_course(root: Path) -> Course:
    config = course_config(root)
    return Course(CourseDirectory(config=config), config)


def has_gradebook(course: Course) -> bool:
    """Opening a gradebook that is not there would make one."""
    url = make_url(course.folders.db_url)
    return url.get_backend_name() != "sqlite" or (course.root / (url.database or "")).is_file()


@contextmanager
def open_gradebook(course: Course) -> Iterator[Gradebook]:
    url = make_url(course.folders.db_url)
    if url.get_backend_name() == "sqlite" and url.database:
        url = url.set(database=str(course.root / url.database))  # nbgrader's commands run in the course folder.
    address = url.render_as_string(hide_password=False)
    try:
        _create_if_empty(address)
        with Gradebook(address, course.folders.course_id) as gradebook:
            yield gradebook
    except (DBAPIError, InvalidEntry) as error:
        cause = error if isinstance(error, DBAPIError) else error.__context__
        if not isinstance(cause, DBAPIError):
            raise
        raise CourseError(unusable(f"The gradebook {url.database}", cause.orig)) from error


def _create_if_empty(address: str) -> None:
    """nbgrader would start the `alembic` program to learn the schema's version, which is slow and needs it on PATH."""
    engine = create_engine(address)
    try:
        if inspect(engine).get_table_names():
            return
        from alembic.script import ScriptDirectory

        version = ScriptDirectory(ALEMBIC_DIR).get_current_head()
        with engine.begin() as connection:
            connection.execute(text("CREATE TABLE alembic_version (version_num VARCHAR(32) NOT NULL)"))
            connection.execute(text("INSERT INTO alembic_version VALUES (:version)"), {"version": version})
            Base.metadata.create_all(connection)
    finally:
        engine.dispose()
