"""The files of a student's own that their answers use, and that do not travel with the notebook."""

import ast
import os
import re
from collections.abc import Iterator
from pathlib import Path

_WRITES = re.compile(r"""writefile|\.to_\w+\(|\.save\w*\(|["'][wa]b?["']""")


def files_left_behind(statements: list[ast.stmt], notebook_text: str, folder: Path, given: set[Path]) -> list[str]:
    """Each existing file that these statements name, unless the grader has it there or the notebook writes it."""
    writing = [line for line in notebook_text.split("\n") if _WRITES.search(line)]
    found = []
    for statement in statements:
        for name in _possible_files(statement):
            path = os.path.join(folder, os.path.expanduser(name))
            if not os.path.isfile(path) or any(name in line for line in writing):
                continue
            is_portable = not os.path.isabs(name) and not name.startswith("~") and "\\" not in name
            if not is_portable or Path(path).resolve() not in given:
                found.append(name)
    return found


def _possible_files(statement: ast.stmt) -> Iterator[str]:
    for node in ast.walk(statement):
        match node:
            case ast.Constant(str(text)) if "\0" not in text:
                yield text
            case ast.Import(aliases):
                yield from (f"{alias.name}.py" for alias in aliases)
            case ast.ImportFrom(str(module)):
                yield f"{module}.py"
