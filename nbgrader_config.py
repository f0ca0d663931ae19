"""This course's nbgrader settings. docs/grading.md lists the limits that can be set here."""

from pathlib import Path

from coursegrader.plugins import configure

c = get_config()  # noqa: F821
configure(c, Path(__file__).resolve().parent)

c.CourseDirectory.course_id = "inference"

# An IANA name such as "America/Chicago". Left empty, deadlines are in this computer's time zone.
c.Deadlines.timezone = ""

# The share of the score that is lost for each day, or part of a day, after the deadline.
c.LatePenalty.percent_per_day = 0

# Where students and staff share a machine, put the exchange in a folder that all can write to.
# c.Exchange.root = "/srv/nbgrader/exchange"
