"""The learning management systems, and telling which one a sheet is from."""

from pathlib import Path

from coursegrader.lms.canvas import Canvas
from coursegrader.lms.interface import Lms
from coursegrader.lms.moodle import Moodle
from coursegrader.lms.sheets import Sheet, readings
from coursegrader.model.errors import CourseError
from coursegrader.model.origins import LmsName

SYSTEMS: dict[LmsName, Lms] = {lms.name: lms for lms in (Moodle(), Canvas())}
"""The stricter way of naming files comes first: a student's own a_1_2_b.ipynb fits Canvas's by chance."""


def read_sheet(path: Path) -> tuple[Lms, Sheet]:
    for sheet in readings(path):
        for lms in SYSTEMS.values():
            header_row = lms.find_header(sheet.rows)
            if header_row is not None:
                sheet.set_header(header_row)
                return lms, sheet
    raise CourseError(
        f"{path.name} is neither a Canvas gradebook (with columns Student and ID) nor a Moodle grading worksheet "
        "(with identifiers such as 'Participant 12' in its first column)."
    )
