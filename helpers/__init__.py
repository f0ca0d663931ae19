"""All that a notebook imports.

The checks, the hand-in cell and the launcher come with the grader. All other modules are the course's own, and are
taken from the `helpers` folder of the course that the notebook is in.
"""

import builtins
import sys
from pathlib import Path

INSTALLED = Path(__file__).resolve().parent


def use_folder(root: Path) -> None:
    """Import the course's own modules from this course folder."""
    __path__[:] = dict.fromkeys([str(root / "helpers"), str(INSTALLED)])


def _use_enclosing_folder() -> None:
    here = Path.cwd()
    for folder in (here, *here.parents):
        if (folder / "helpers").is_dir() and (folder / "release").is_dir():
            use_folder(folder)
            return


def _time_the_cells() -> None:
    """The hand-in cell must know what has run since the notebook was saved."""
    if hasattr(builtins, "__IPYTHON__") and "ipykernel" in sys.modules:
        from helpers.checks.run_times import watch

        watch()


_use_enclosing_folder()
_time_the_cells()
