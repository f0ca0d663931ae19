"""A synthetic class for an ordinary nbgrader assignment, with plain assertions, that imports a large library."""

import random
from pathlib import Path

import nbformat
from nbformat import NotebookNode, v4

from benchmarks.common import timed

CONFIG = """from pathlib import Path
from coursegrader.plugins import configure
configure(get_config(), Path(__file__).resolve().parent)
"""
DATA = """import numpy as np
import pandas as pd
rng = np.random.default_rng(0)
table = pd.DataFrame({"x": rng.normal(size=500)})
table["y"] = 1 + 2 * table["x"] + rng.normal(size=500)
table["high"] = (table["y"] > 1).astype(int)"""
# For each library: its imports, and what `slope` and `log_odds` return.
LIBRARIES = {
    "statsmodels": (
        "import statsmodels.api as sm\nimport statsmodels.formula.api as smf",
        "smf.ols('y ~ x', table).fit().params['x']",
        "sm.Logit(table['high'], sm.add_constant(table['x'])).fit(disp=0).params['x']",
    ),
    "sklearn": (
        "from sklearn.linear_model import LinearRegression, LogisticRegression",
        "LinearRegression().fit(table[['x']], table['y']).coef_[0]",
        "LogisticRegression().fit(table[['x']], table['high']).coef_[0, 0]",
    ),
}


def make_library_class(root: Path, library: str, size: int, seed: int, stock: bool = False) -> Path:
    """The assignment is named after the library. A fifth of the answers are wrong, and a tenth blank."""
    imports, *results = LIBRARIES[library]
    solutions = dict(zip(("slope", "log_odds"), results, strict=True))
    _write(root / "source" / library, _source(imports, solutions))
    if not stock:
        (root / "nbgrader_config.py").write_text(CONFIG, "utf-8")
    timed(root, "nbgrader", "generate_assignment", library)
    rng = random.Random(seed)
    for k in range(size):
        notebook = nbformat.read(root / "release" / library / "work.ipynb", 4)
        for cell in notebook.cells:
            name = cell.metadata.nbgrader.grade_id
            if name in solutions and rng.random() > 0.1:
                sign = "-" if rng.random() < 0.2 else ""
                cell.source = f"# Synthetic student {k}\ndef {name}(table):\n    return {sign}{solutions[name]}"
        _write(root / "submitted" / str(1000 + k) / library, notebook)
    return root


def _source(imports: str, solutions: dict[str, str]) -> NotebookNode:
    cells = [_cell("setup", f"{imports}\n{DATA}", locked=True)]
    for name, result in solutions.items():
        answer = f"def {name}(table):\n    ### BEGIN SOLUTION\n    return {result}\n    ### END SOLUTION"
        hidden = f"### BEGIN HIDDEN TESTS\nassert 1 < {name}(table[:200]) < 6\n### END HIDDEN TESTS"
        test = f"assert 1 < {name}(table) < 6, 'It should be positive.'\n{hidden}"
        cells += [_cell(name, answer, solution=True), _cell(f"{name}_test", test, grade=True, locked=True, points=5)]
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    return v4.new_notebook(cells=cells, metadata={"kernelspec": kernel})


def _cell(name: str, source: str, **flags: object) -> NotebookNode:
    defaults = {"grade_id": name, "grade": False, "solution": False, "locked": False, "schema_version": 3}
    return v4.new_code_cell(source, metadata={"nbgrader": defaults | flags})


def _write(folder: Path, notebook: NotebookNode) -> None:
    folder.mkdir(parents=True)
    nbformat.write(notebook, folder / "work.ipynb")
