"""The errors that staff are meant to see: a sentence, with no traceback."""


class CourseError(Exception):
    """Something that the instructor can put right; the message says how."""


class Ungradable(CourseError):
    """One submission cannot be graded. The rest of the batch goes on."""
