"""When each cell was run. It tells an edit that is not saved from one that is saved but not yet run."""

import time

_last_run: dict[str, float] = {}
_watching_since: list[float] = []


def watch() -> None:
    """Note the time of each cell that this kernel runs from now on."""
    from IPython import get_ipython

    shell = get_ipython()
    if shell and not _watching_since:
        _watching_since.append(time.time())
        shell.events.register("pre_run_cell", _note)


def _note(cell: object) -> None:
    _last_run[str(getattr(cell, "raw_cell", ""))] = time.time()


def run_since(moment: float, history: list[str]) -> list[str]:
    """The cells that may have run after a moment, oldest first. `history` is IPython's, with no times."""
    earlier = []
    if not _watching_since or _watching_since[0] > moment:
        timed = {source.strip() for source in _last_run}
        earlier = [source for source in history if source.strip() not in timed]
    later = [source for source, ran in _last_run.items() if ran > moment]
    return earlier + sorted(later, key=_last_run.__getitem__)
