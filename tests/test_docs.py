"""The manual names no page, heading, command, option or setting that does not exist."""

import re
from pathlib import Path

import click
import pytest

from coursegrader.cli import course
from coursegrader.model import settings

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "data/README.md", *sorted(ROOT.glob("docs/*.md"))]
pytestmark = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / (path or page.name)
        assert target.exists(), path
        if anchor:
            assert anchor in anchors_of(target), path


def test_commands_take_the_options_shown(page):
    text = page.read_text("utf-8")
    inline = re.findall(r"`(?:uv run )?course ([^`]+)`", text)
    blocks = "".join(re.findall(r"```sh\n(.*?)```", text, re.DOTALL))
    typed = re.findall(r"^(?:uv run )?course ([^#\n]+)", blocks, re.MULTILINE)
    for line in [*inline, *typed]:
        name, *words = line.split()
        if name.startswith("-"):
            continue
        command = course.get_command(click.Context(course), name)
        assert command, line
        options = {option for parameter in command.params for option in parameter.opts}
        assert {word for word in words if word.startswith("-")} <= options | {"--help"}, line


def test_settings_exist(page):
    for owner, name in re.findall(r"\bc\.(Course|Grading|Deadlines)\.(\w+)", page.read_text("utf-8")):
        assert name in getattr(settings, owner).class_trait_names(config=True)
