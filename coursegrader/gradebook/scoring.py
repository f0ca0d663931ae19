"""nbgrader's rules for what an ordinary test cell earns."""

import re
from typing import Any

from nbformat import NotebookNode, from_dict
from nbgrader.utils import determine_grade

from coursegrader.model.slot import Slot


def ordinary_score(test: Slot, outputs: list[dict[str, Any]], harmless_stderr: str) -> float:
    counted = [output for output in outputs if not _is_harmless(output, harmless_stderr)]
    cell = NotebookNode(cell_type="code", metadata=from_dict({"nbgrader": test.flags}), outputs=from_dict(counted))
    try:
        return float(determine_grade(cell)[0] or 0)
    except (ValueError, KeyError):  # A last value above the maximum, or one with no text.
        return 0


def _is_harmless(output: dict[str, Any], pattern: str) -> bool:
    return bool(pattern) and output.get("name") == "stderr" and re.search(pattern, output["text"]) is not None
