"""The checks in an assignment's test cells. `docs/authoring.md` shows how to write one."""

from helpers.checks.arguments import Formula, NewAxes, Seeded
from helpers.checks.check import Check
from helpers.checks.question import Question
from helpers.checks.released import run_check

__all__ = ["Check", "Formula", "NewAxes", "Question", "Seeded", "run_check"]
