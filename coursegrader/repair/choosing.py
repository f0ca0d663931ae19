"""Which of a student's files is the notebook to grade. Content decides, not the file's name."""

from collections import Counter

from coursegrader.model.errors import Ungradable
from coursegrader.model.files import BOOKKEEPING, IMPORT_FAILURE
from coursegrader.model.master import Master
from coursegrader.repair.reading import Handed, read_notebook
from coursegrader.repair.rebuild import Rebuilt, rebuild


def choose(files: dict[str, bytes], master: Master, all_names: list[str]) -> Rebuilt | None:
    """The student's work on this notebook, or None if they handed in only the assignment's other notebooks."""
    if IMPORT_FAILURE in files:
        raise Ungradable(files[IMPORT_FAILURE][:300].decode(errors="replace"))
    expected, proper_names = f"{master.name}.ipynb", [f"{name}.ipynb" for name in all_names]
    found: list[Rebuilt] = []
    problems: dict[str, str] = {}
    if expected in files:
        handed = read_notebook(expected, files[expected])
        try:
            found.append(_recognised(handed, master))
        except Ungradable as problem:
            problems[expected] = str(problem)
        if found and found[0].work:
            return found[0]
    for name in sorted(files.keys() - {*proper_names, *BOOKKEEPING}):
        try:
            found.append(_recognised(read_notebook(name, files[name]), master))
        except Ungradable as problem:
            problems[name] = str(problem)

    versions = {rebuilt.work: rebuilt for rebuilt in found if rebuilt.work}
    if len(versions) > 1:
        names = " and ".join(rebuilt.filename for rebuilt in versions.values())
        raise Ungradable(f"{names} hold different answers. Rename the one to grade as {expected}.")
    if versions:
        (chosen,) = versions.values()
        chosen.repairs.insert(0, f"Graded {chosen.filename}, recognised by its content, as {expected}.")
        return chosen
    # Beside a blank or missing notebook, a damaged one may be where the work is.
    damaged = [problem for name, problem in problems.items() if name.endswith(".ipynb") and "cut short" in problem]
    if found and not damaged:
        return found[0]
    if not damaged and expected not in files and files.keys() & proper_names:
        return None
    likeliest = sorted(problems, key=lambda name: not name.endswith(".ipynb"))[:3]
    raise Ungradable(" ".join(damaged or [problems[name] for name in likeliest]) or "No notebook was handed in.")


def _recognised(handed: Handed, master: Master) -> Rebuilt:
    rebuilt = rebuild(handed, master)
    names = {name for cell in handed.cells if not rebuilt.is_whole for name in (cell.grade_id, *cell.defines)}
    rivals = Counter(master.foreign[name] for name in names if name in master.foreign)
    for rival, answers in rivals.most_common(1):
        if answers > rebuilt.recognised:
            raise Ungradable(f"{handed.filename} is the wrong assignment: it is {rival}, not {master.assignment}.")
    if not rebuilt.recognised:
        raise Ungradable(f"{handed.filename} is the wrong notebook: it has none of {master.assignment}'s exercises.")
    return rebuilt
