"""The files that lie beside a notebook as it runs."""

import fnmatch
import json
from pathlib import PurePosixPath

from coursegrader.model.assignment import Assignment
from coursegrader.model.files import BOOKKEEPING
from coursegrader.model.freshness import STALE_MARK
from coursegrader.model.record import SUFFIX
from coursegrader.repair.reading import Cell

Files = dict[str, bytes]

_RESERVED = (*BOOKKEEPING, STALE_MARK, "*.ipynb", f"*{SUFFIX}")


def work_files(files: Files, assignment: Assignment) -> Files:
    """Without notebooks, what nbgrader ignores, and names under which grading keeps its own records."""
    kept = {}
    for name, content in files.items():
        parts = name.split("/")
        is_ignored = any(fnmatch.filter(parts, pattern) for pattern in [*assignment.ignore, "*.ipynb"])
        if not is_ignored and not any(fnmatch.fnmatch(parts[0].lower(), pattern) for pattern in _RESERVED):
            kept[name] = content
    return kept


def overlaid(under: Files, over: Files) -> Files:
    """Both sets of files. The first gives way, also where one has a file and the other a folder."""
    folders = {str(folder) for name in over for folder in PurePosixPath(name).parents}
    files = {}
    for name, content in under.items():
        if name not in folders and not any(str(folder) in over for folder in PurePosixPath(name).parents):
            files[name] = content
    return files | over


def module_names(files: Files) -> set[str]:
    """What these files can be imported as."""
    paths = [name.removesuffix("/__init__.py").removesuffix(".py") for name in files if name.endswith(".py")]
    return {path for path in paths if "/" not in path}


def siblings(assignment: Assignment, handed: Files, rebuilt: dict[str, list[Cell]]) -> Files:
    """The notebooks that one may `%run`, if any names one. None holds a hidden test."""
    code = [cell.source for cells in rebuilt.values() for cell in cells if cell.kind == "code"]
    if not any("ipynb" in source or "%run" in source for source in code):
        return {}
    notebooks = assignment.released_notebooks | {name: handed[name] for name in handed if name.endswith(".ipynb")}
    for name, cells in rebuilt.items():
        notebooks[f"{name}.ipynb"] = _as_the_student_has_it(cells)
    return notebooks


def _as_the_student_has_it(cells: list[Cell]) -> bytes:
    written = []
    for cell in cells:
        source = cell.slot.released if cell.slot and not cell.slot.is_answer else cell.source
        entry: dict[str, object] = {"cell_type": cell.kind, "metadata": {}, "source": source}
        if cell.kind == "code":
            entry |= {"outputs": [], "execution_count": None}
        written.append(entry)
    return json.dumps({"cells": written, "metadata": {}, "nbformat": 4, "nbformat_minor": 4}).encode()
