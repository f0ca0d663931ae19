"""One submission's way through grading: read, repair, run, judge. Nothing is stored here."""

from contextlib import closing
from pathlib import Path

from coursegrader.grading.judge import Judge
from coursegrader.grading.marked_notebook import marked_notebook
from coursegrader.model.assignment import Assignment, Graded
from coursegrader.model.errors import Ungradable
from coursegrader.model.files import BOOKKEEPING
from coursegrader.model.freshness import fingerprint, submission_time
from coursegrader.model.record import Record
from coursegrader.repair.choosing import choose
from coursegrader.repair.matching import is_unchanged
from coursegrader.run.pool import Pool
from coursegrader.run.session import Session


def grade_submission(assignment: Assignment, folder: Path, pool: Pool) -> Graded:
    handed, special = assignment.read(folder)
    passed_over = [f"Passed over {name}, which is a link or a special file." for name in special[:5]]
    timestamp = submission_time(handed.get("timestamp.txt", b""))
    given = assignment.given_files
    own = {name: content for name, content in handed.items() if not name.endswith(".ipynb")}
    # A file where the instructor has a folder, or the reverse, gives way like any other clash.
    roots = {name.partition("/")[0] for name in given} | {f"{name}.ipynb" for name in assignment.notebook_names}
    folders = {name.rpartition("/")[0] for name in given}
    own = {n: c for n, c in own.items() if n not in folders and (n.partition("/")[0] not in roots - folders)}
    graded = Graded(timestamp, {}, own | given)
    beside = {name: content for name, content in graded.files.items() if name not in BOOKKEEPING}

    for master in assignment.masters:
        record = graded.records[master.name] = Record(fingerprint(master.fingerprint, handed | given))
        try:
            rebuilt = choose(handed, master, assignment.notebook_names)
        except Ungradable as problem:
            raise Ungradable(" ".join([str(problem), *passed_over])) from problem
        if rebuilt is None:
            record.repairs = [f"{master.name}.ipynb was not handed in.", *passed_over]
        else:
            with closing(Session(pool, beside)) as session:
                judged = Judge(rebuilt.cells, session).judge()
            record.filename, record.repairs = rebuilt.filename, rebuilt.repairs + judged.doubts + passed_over
            record.verdicts, record.stops = judged.verdicts, judged.stops
            record.answers = {
                cell.slot.name: cell.source
                for cell in rebuilt.cells
                if cell.slot and cell.slot.is_answer and not is_unchanged(cell)
            }
            notes = record.repairs + record.stops
            graded.files[f"{master.name}.ipynb"] = marked_notebook(master, rebuilt.cells, judged.outputs, notes)
    return graded
