"""Trying a saved notebook's visible checks by the grader's rules, in a namespace where no deleted cell survives."""

import ast
import json
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext, suppress
from dataclasses import dataclass, replace
from itertools import filterfalse
from pathlib import Path

from helpers.checks.blanks import is_blank_code, left_blank
from helpers.checks.needed import Needs, without_effects
from helpers.checks.notebook import SavedCell
from helpers.checks.order import Step, judge_in_order
from helpers.checks.recognising import code_of, is_placeholder
from helpers.checks.released import SUFFIX, read_sources, run_check
from helpers.checks.rerun import Rerun
from helpers.checks.statements import binds
from helpers.checks.tables import Table, read_table
from helpers.checks.verdict import Cause, Status, Verdict

# A magic would run its code in the open notebook's namespace.
_WRAPPER = re.compile(r"\A\s*%%capture\b.*|^%time +", re.MULTILINE)
_SCRIPT = re.compile(r"""^%run +(?:-i +)?["']?([^"'\n]+\.py)["']? *$""", re.MULTILINE)


@dataclass
class Tried:
    tables: dict[str, Table]
    verdicts: dict[str, Verdict]
    needed: set[str]
    """The names that the answers are made from."""
    statements: list[ast.stmt]
    """The student's own statements that give those names their values."""


def try_afresh(cells: list[SavedCell], folder: Path, notebook: str) -> Tried:
    """`notebook` names the file of visible checks, unless a check's cell names another."""
    steps = _steps([cell for cell in cells if cell.kind == "code"], folder, notebook)
    tables = {step.table.name: step.table for step in steps if step.table}
    code = [step for step in steps if not step.table]
    statements = _statements(code)
    needs = Needs(statements, set(tables))
    with _unseen(), closing(Rerun(statements, "\n".join(step.source for step in code))) as rerun:
        judged = _judged(steps, needs, rerun)

    own = _statements([step for step in code if step.is_own])
    essential = [statement for statement in own if binds(statement) & needs.essential]
    return Tried(tables, _blanks_told_apart(judged, code), needs.essential, essential)


def _statements(steps: list[Step]) -> list[ast.stmt]:
    return [statement for step in steps for statement in code_of(step.source).statements]


def _bound_by(statements: Iterable[ast.stmt]) -> set[str]:
    return {name for statement in statements for name in binds(statement)}


def _blanks_told_apart(judged: dict[Step, Verdict], code: list[Step]) -> dict[str, Verdict]:
    """By name. Whether a name has a value does not say whether the student has answered."""
    own = [step for step in code if step.is_own]
    given = _statements([step for step in code if not step.is_own])
    written = {word for step in own for word in step.words}
    defined = _bound_by(filterfalse(is_placeholder, _statements(own)))
    only_given = _bound_by(given) - _bound_by(filter(is_placeholder, given)) - written
    verdicts = {}
    for step, verdict in judged.items():
        assert step.table
        name = step.table.name
        if name in only_given:
            verdict = left_blank(name)
        elif verdict.cause == Cause.UNDEFINED and name not in written:
            verdict = replace(verdict, status=Status.BLANK)
        elif verdict.cause == Cause.UNDEFINED and name in defined:
            verdict = replace(verdict, status=Status.WRONG)
        verdicts[name] = verdict
    return verdicts


def _steps(cells: list[SavedCell], folder: Path, notebook: str) -> list[Step]:
    """A step for each cell, and one for each check whose cell is gone."""
    released = _released_tables(cells, folder, notebook)
    steps = []
    placed = set()
    for cell in cells:
        code = code_of(cell.source)
        name = code.checked_name
        table = released.get(name) or (_table_in(cell.source, folder) if name else None)
        if table is None:
            is_given = bool(cell.grade_id) and not cell.says_answer
            steps.append(Step(_inlined(cell.source, folder), is_own=not is_given and not is_blank_code(cell.source)))
            continue
        steps += _typed_beside_check(cell, name)
        if name not in placed:
            steps.append(Step(cell.source, table, is_own=False))
            placed.add(name)
    for name, table in released.items():
        if name not in placed:
            below = [place + 1 for place, step in enumerate(steps) if name in step.bound]
            steps.insert(min(below, default=len(steps)), Step("", table, is_own=False))
    return steps


def _typed_beside_check(cell: SavedCell, name: str) -> list[Step]:
    """The student's code in a check's cell. One that spells out its cases has names of its own, which must not leak."""
    code = code_of(cell.source)
    is_short = run_check.__name__ in code.used
    return [Step(ast.unparse(statement)) for statement in code.statements if is_short or name in binds(statement)]


def _released_tables(cells: list[SavedCell], folder: Path, notebook: str) -> dict[str, Table]:
    files = {path.name.removesuffix(SUFFIX): path for path in folder.glob(f"*{SUFFIX}")}
    checks = "".join(cell.source for cell in cells if code_of(cell.source).checked_name)
    named = [name for name in files if json.dumps(name, ensure_ascii=False) in checks]
    path = files.get(named[0] if named else notebook)
    if path is None:
        return {}
    tables = [read_table(source, folder) for source in read_sources(path).values()]
    return {table.name: table for table in tables if table}


def _table_in(source: str, folder: Path) -> Table | None:
    with suppress(Exception):  # The cell has been edited, or the file that it needs is gone.
        return read_table(source, folder)
    return None


def _inlined(source: str, folder: Path) -> str:
    def script(line: re.Match[str]) -> str:
        path = folder / line[1]
        return path.read_text("utf-8-sig", "replace") if path.is_file() else ""

    return _SCRIPT.sub(script, _WRAPPER.sub("", source))


def _judged(steps: list[Step], needs: Needs, rerun: Rerun) -> dict[Step, Verdict]:
    def if_needed(statement: ast.stmt) -> AbstractContextManager[None] | None:
        if is_placeholder(statement) and binds(statement) <= rerun.namespace.keys():
            return None  # The grader too lets no leftover stub undo an answer.
        if needs.is_essential(statement):
            return nullcontext()
        return without_effects() if needs.may_matter(statement) else None

    def run(step: Step) -> None:
        is_lent = not step.is_own and step not in steps
        rerun.run_cell(step.source, nullcontext if is_lent else if_needed)

    def judge(step: Step) -> Verdict:
        assert step.table
        return step.table.try_in(rerun.namespace)

    return judge_in_order(steps, run, judge)


@contextmanager
def _unseen() -> Iterator[None]:
    """Show nothing of what is printed or drawn."""
    from IPython.utils.capture import capture_output

    before = set(_open_figures())
    with capture_output():
        try:
            yield
        finally:
            for number in set(_open_figures()) - before:
                sys.modules["matplotlib.pyplot"].close(number)


def _open_figures() -> list[int]:
    pyplot = sys.modules.get("matplotlib.pyplot")
    return pyplot.get_fignums() if pyplot else []
