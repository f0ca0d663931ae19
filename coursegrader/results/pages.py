"""What the feedback page and the report share: templates, and pointers into the lessons."""

import json
import re
from functools import cache
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined, select_autoescape
from markupsafe import Markup

from coursegrader.model.standing import Status
from coursegrader.model.ticks import Reason
from helpers.checks.verdict import marked_up


def _points(value: float) -> str:
    return f"{round(value, 2):g}"


def _earned(reason: Reason) -> str:
    if not reason.is_ticked:
        return f"0 of {_points(reason.points)}"
    return f"{round(reason.points, 2):+g}".replace("-", "−")


TEMPLATES = Environment(
    loader=PackageLoader("coursegrader.results"),
    autoescape=select_autoescape(),
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
TEMPLATES.filters |= {
    "sentence": lambda text: Markup(marked_up(text)),
    "points": _points,
    "earned": _earned,
}
TEMPLATES.globals["Status"] = Status


@cache
def section_titles(root: Path) -> dict[str, str]:
    """A pointer such as "lesson 3, section 3.5, Summarising the posterior" for each section's number."""
    lessons = [json.loads(path.read_bytes()) for path in root.glob("notebooks/*.ipynb")]
    text = "\n".join("".join(cell["source"]) for lesson in lessons for cell in lesson["cells"])
    return {
        f"{lesson}.{section}": f"lesson {lesson}, section {lesson}.{section}, “{title}”"
        for lesson, section, title in re.findall(r"^## (\d+)\.(\d+) (.*)$", text, re.MULTILINE)
    }
