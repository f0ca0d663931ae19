"""Where the course's notebooks are."""

from pathlib import Path

import nbformat

ROOT = Path(__file__).resolve().parent.parent
READINGS = sorted(ROOT.glob("notebooks/*.ipynb"))
LESSONS = [path for path in READINGS if path.stem[0].isdigit()]
ASSIGNMENTS = sorted(ROOT.glob("source/*/*.ipynb"))


def cells_of(path):
    return nbformat.read(path, 4).cells
