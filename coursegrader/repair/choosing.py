"""Which of a student's files are versions of the notebook to grade. Content decides, not the file's name."""

from dataclasses import dataclass, field

from coursegrader.model.errors import Ungradable
from coursegrader.model.files import BOOKKEEPING, IMPORT_FAILURE
from coursegrader.model.master import Master, OtherNotebook, traits_of
from coursegrader.repair.rebuild import Rebuilt, rebuild
from helpers.checks.notebook import Damaged, SavedNotebook, Unreadable, may_be_notebook, read_notebook
from helpers.checks.recognising import code_of

_MOST_PROBLEMS_TOLD = 3


class _Mistaken(Unreadable):
    """A notebook, but not this one."""

    def __init__(self, message: str, actual: OtherNotebook | None = None) -> None:
        super().__init__(message)
        self.actual = actual


@dataclass
class Versions:
    """The copies of one notebook that hold different work."""

    copies: list[Rebuilt]
    """The likeliest first: the one with most answers, and of equals the one with the proper name."""
    damaged: list[str] = field(default_factory=list)
    """What is wrong with each file that cannot be read, but may be one more."""


def choose(files: dict[str, bytes], master: Master, all_names: list[str]) -> Versions | None:
    """The student's work on this notebook, or None if they left it out and can be graded all the same."""
    if IMPORT_FAILURE in files:
        raise Ungradable(files[IMPORT_FAILURE][:300].decode(errors="replace"))
    expected = f"{master.name}.ipynb"
    siblings = {f"{name}.ipynb" for name in all_names} - {expected}
    names = sorted(files.keys() - siblings - set(BOOKKEEPING), key=lambda name: (name != expected, name))
    notebooks = [name for name in names if may_be_notebook(name, files[name])]
    copies: list[Rebuilt] = []
    problems: list[Unreadable] = []
    for name in notebooks or names[:_MOST_PROBLEMS_TOLD]:
        try:
            copies.append(_recognised(read_notebook(name, files[name]), master))
        except Unreadable as problem:
            problems.append(problem)

    damaged = [str(problem) for problem in problems if isinstance(problem, Damaged)]
    if not any(slot.points is not None for slot in master.slots):
        return Versions(copies[:1]) if copies else None
    worked_on = [copy for copy in copies if copy.work]
    if worked_on:
        return Versions(_distinct(worked_on), damaged)
    if damaged:  # Beside a blank or missing notebook, a damaged one may be where the work is.
        raise Ungradable(" ".join(damaged[:_MOST_PROBLEMS_TOLD]))
    if copies:
        return Versions(copies[:1])
    has_a_sibling = bool(files.keys() & siblings) or any(_is_sibling(problem, master) for problem in problems)
    if has_a_sibling and expected not in files:
        return None
    raise Ungradable(" ".join(map(str, problems[:_MOST_PROBLEMS_TOLD])) or "No notebook was handed in.")


def _distinct(copies: list[Rebuilt]) -> list[Rebuilt]:
    """In order of likelihood, with each piece of work once."""
    distinct: dict[object, Rebuilt] = {}
    for copy in sorted(copies, key=lambda copy: -len(copy.answers)):
        distinct.setdefault(copy.work, copy)
    return list(distinct.values())


def _is_sibling(problem: Unreadable, master: Master) -> bool:
    if isinstance(problem, _Mistaken) and problem.actual:
        return problem.actual.assignment == master.assignment
    return False


def _recognised(handed: SavedNotebook, master: Master) -> Rebuilt:
    rebuilt = rebuild(handed, master)
    has_proper_name = handed.filename == f"{master.name}.ipynb"
    if has_proper_name and rebuilt.found.issuperset(master.slots):
        return rebuilt
    traits = set(traits_of(handed.cells))
    for cell in handed.cells:
        if cell.kind == "code":
            traits |= code_of(cell.source).bound
    shared = len(traits & master.traits)
    closest = max(master.others, key=lambda other: len(traits & other.traits), default=None)
    if closest and len(traits & closest.traits) > max(shared, 1):
        raise _Mistaken(_mistaken_for(handed, closest, master), closest)
    exercises = [slot for slot in master.slots if slot.is_exercise]
    telling = [slot for slot in exercises if slot.kind == "code"] or exercises
    if rebuilt.found.intersection(telling) or (has_proper_name and (shared > 1 or not telling)):
        return rebuilt
    raise _Mistaken(f"{handed.filename} is the wrong notebook: it has none of {master.assignment}'s exercises.")


def _mistaken_for(handed: SavedNotebook, actual: OtherNotebook, master: Master) -> str:
    if actual.assignment == master.assignment:
        return f"{handed.filename} is the wrong notebook: it is {actual.name}, not {master.name}."
    return f"{handed.filename} is the wrong assignment: it is {actual.assignment}, not {master.assignment}."
