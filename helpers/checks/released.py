"""A check as students get it: a short cell, and its visible cases in a file beside the notebook."""

import json
import sys
from pathlib import Path

from helpers.checks.tables import is_being_read, read_table
from helpers.checks.verdict import Shortfall, Status, Verdict, announce

SUFFIX = ".checks.json"


def short_cell(notebook: str, name: str) -> str:
    arguments = ", ".join(json.dumps(text, ensure_ascii=False) for text in (notebook, name))
    return f"from helpers.checks import run_check\n\nrun_check({arguments})"


def read_sources(file: Path) -> dict[str, str]:
    """Each exercise's test cell, without its hidden lines."""
    return dict(json.loads(file.read_text("utf-8-sig")))


def run_check(notebook: str, name: str) -> Shortfall | None:
    """Check the answer `name` in the calling notebook, and leave no name behind there."""
    namespace = sys._getframe(1).f_globals
    if namespace.get("run_check") is run_check:
        del namespace["run_check"]
    # IPython remembers where it started, which is the notebook's folder even after a `%cd`.
    folders = [*map(Path, namespace.get("_dh", [])), Path.cwd()]
    files = [folder / f"{notebook}{SUFFIX}" for folder in folders]
    file = next(filter(Path.is_file, files), None)
    sources = read_sources(file) if file else {}
    table = read_table(sources[name], file.parent) if file and name in sources else None
    if table is not None:
        return table.run_in(namespace)
    if is_being_read():
        raise FileNotFoundError(f"{notebook}{SUFFIX} is missing, or has no check of {name}.")
    message = (
        f"This check needs the file `{notebook}{SUFFIX}` that came with this notebook. Copy it from the handout into "
        "the notebook’s folder, or fetch the assignment again. Grading does not need it, so your answer still counts."
    )
    return announce(Verdict(Status.BLANK, 0, message), 1)
