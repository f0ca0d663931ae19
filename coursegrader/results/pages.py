"""What the feedback page and the report share: the templates and their filters."""

from jinja2 import Environment, PackageLoader, StrictUndefined, select_autoescape
from markupsafe import Markup

from coursegrader.model.adjustments import Drop
from coursegrader.model.standing import Status
from coursegrader.model.ticks import Reason
from helpers.checks.verdict import Status as Outcome
from helpers.checks.verdict import marked_up


def _points(value: float) -> str:
    return f"{round(value, 2):g}"


def _earned(reason: Reason) -> str:
    if not reason.is_ticked:
        return f"0 of {_points(reason.points)}"
    return f"{round(reason.points, 2):+g}".replace("-", "−")


def _pointer(section: str, titles: dict[str, str]) -> str:
    if section in titles:
        return f"section {section}, “{titles[section]}”"
    return f"section {section}"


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
    "pointer": _pointer,
    "earned": _earned,
}
TEMPLATES.globals |= {"Status": Status, "Outcome": Outcome, "Drop": Drop}
