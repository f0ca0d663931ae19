"""The last step of a release: each check becomes a short cell, and its visible cases go to a file beside it.

The gradebook has the whole cell by then, and grading puts that back, under any nbgrader.
"""

import json
from pathlib import Path
from typing import Any

from nbformat import NotebookNode
from nbgrader.preprocessors import NbGraderPreprocessor
from nbgrader.utils import compute_checksum

from coursegrader.model.notebooks import is_test


class ShortenChecks(NbGraderPreprocessor):
    def preprocess(self, nb: NotebookNode, resources: Any) -> tuple[NotebookNode, Any]:
        from helpers.checks.released import SUFFIX, short_cell
        from helpers.checks.tables import read_table

        notebook, folder = resources["nbgrader"]["notebook"], Path(resources["metadata"]["path"])
        sources: dict[str, str] = {}
        for cell in nb.cells:
            table = read_table(cell.source, folder) if is_test(cell) else None
            if table is None or table.name in sources:
                continue
            sources[table.name] = cell.source
            cell.source = short_cell(notebook, table.name)
            cell.metadata.pop("jupyter", None)  # There is nothing left to fold.
            cell.metadata.nbgrader.checksum = compute_checksum(cell)
        if sources:
            text = json.dumps(sources, indent=1, ensure_ascii=False) + "\n"
            resources["outputs"] = {**(resources.get("outputs") or {}), notebook + SUFFIX: text.encode()}
        return nb, resources
