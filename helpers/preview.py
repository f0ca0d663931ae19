"""A lab's given cells put the student's answers to work, and must not stop Run All when one is not ready."""

from collections.abc import Iterator
from contextlib import contextmanager

import matplotlib.pyplot as plt
from IPython.display import display

from helpers.checks.verdict import Status, notice

_WAITING = "This cell shows a result once the steps above are done. Run it again then."
_STOPPED = "This cell could not use your answers. Get the checks above to pass, then rerun the cells down to this one."


@contextmanager
def preview() -> Iterator[None]:
    """Run a block, and show a short notice in place of any error, and of any figure that it left half drawn."""
    figures = set(plt.get_fignums())
    try:
        yield
    except Exception as error:
        for number in set(plt.get_fignums()) - figures:
            plt.close(number)
        display(_notice_of(error), raw=True)


def _notice_of(error: Exception) -> dict[str, str]:
    if isinstance(error, NotImplementedError):
        return notice(Status.BLANK, _WAITING)
    if isinstance(error, NameError):
        return notice(Status.BLANK, f"{_WAITING} It needs `{error.name}`, which has no value yet.")
    return notice(Status.BLANK, _STOPPED, f"{type(error).__name__}: {error}")
