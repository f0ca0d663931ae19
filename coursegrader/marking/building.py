"""The page as one file, with its script and styles inside. Jupyter serves it, and an offline copy is the same."""

import base64
import hashlib
from dataclasses import dataclass, field
from importlib.resources import files

import msgspec
from jinja2 import Environment, PackageLoader, StrictUndefined

from coursegrader.marking.desk import Heading, Sheet
from coursegrader.marking.showing import Shown

_SCRIPTS = (
    "dom",
    "server",
    "outbox",
    "marks",
    "rubric",
    "comments",
    "answers",
    "notices",
    "overview",
    "groups",
    "main",
)
_TEMPLATES = Environment(loader=PackageLoader(__package__, "page"), autoescape=True, undefined=StrictUndefined)


@dataclass
class Share:
    """What an offline copy holds in place of a server. There is a sheet for each heading."""

    sheets: list[Sheet] = field(default_factory=list)
    answers: dict[str, Shown] = field(default_factory=dict)
    previews: dict[str, str] = field(default_factory=dict)
    """Comments to reuse, each with its HTML."""


@dataclass
class Start:
    """What the page starts from."""

    assignment: str
    scope: str
    """Sets apart what this page keeps in the browser from what any other does."""
    headings: list[Heading]
    marker: str
    share: Share | None = None
    api: str = ""
    xsrf: str = ""


def _text(name: str) -> str:
    return (files(__package__) / "page" / name).read_text("utf-8")


def build_page(start: Start) -> str:
    script = "\n".join(_text(f"{name}.js") for name in _SCRIPTS)
    script_hash = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    return _TEMPLATES.get_template("marking.html").render(
        start=msgspec.to_builtins(start), script=script, script_hash=script_hash, style=_text("marking.css")
    )


def build_menu(base: str, assignments: list[str], problem: str) -> str:
    template = _TEMPLATES.get_template("menu.html")
    return template.render(base=base, assignments=assignments, problem=problem, style=_text("marking.css"))
