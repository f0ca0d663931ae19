"""This course's nbgrader settings. docs/grading.md lists the limits that can be set here."""

from pathlib import Path

from coursegrader.plugins import configure

c = get_config()  # noqa: F821
configure(c, Path(__file__).resolve().parent)

c.CourseDirectory.course_id = "inference"
c.Course.title = "Statistical inference, hands on"
c.Course.start_page = "notebooks/00_start_here.ipynb"
c.Course.lessons = ["notebooks", "docs/students.md", "LICENSE"]
c.Demo.assignment = "ps3"

# Further libraries for students and the grader, such as "seaborn>=0.13".
c.Course.packages = []

# Assignments that are not ready, which no handout includes.
c.Course.drafts = []

# Run once before grading, so that no submission has to load these itself.
c.Course.preload = """
from scipy import integrate, optimize, special, stats
from helpers import datasets, style
datasets.wall_punches(), datasets.taxi_waits(), datasets.taxi_waits(all_hours=True), datasets.bem_participants()
import helpers.widgets, helpers.figures.common
"""

# An IANA name such as "America/Chicago". Left empty, deadlines are in this computer's time zone.
c.Deadlines.timezone = ""

# The share of the score that is lost for each day, or part of a day, after the deadline.
c.LatePenalty.percent_per_day = 0

# Where students and staff share a machine, put the exchange in a folder that all can write to.
# c.Exchange.root = "/srv/nbgrader/exchange"
