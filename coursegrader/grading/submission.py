"""One submission's way through grading: read, repair, run, judge. Nothing is stored here."""

from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from coursegrader.grading.beside import Files, module_names, overlaid, siblings, work_files
from coursegrader.grading.figures import Figures
from coursegrader.grading.holds import describe_holds
from coursegrader.grading.judge import Judge, Judged
from coursegrader.grading.marked_notebook import MarkedNotebook, safe_outputs
from coursegrader.grading.slips import Slips
from coursegrader.model.assignment import Assignment, Graded
from coursegrader.model.errors import Ungradable
from coursegrader.model.files import BOOKKEEPING
from coursegrader.model.master import Master
from coursegrader.model.record import Record
from coursegrader.repair.choosing import Versions, choose
from coursegrader.repair.reading import Cell
from coursegrader.repair.rebuild import Rebuilt
from coursegrader.repair.rivals import Scores, settle
from coursegrader.run.pool import Pool
from coursegrader.run.session import Session
from coursegrader.run.terms import OnError


@dataclass
class Submission:
    """Read and repaired, and ready to run."""

    handed: Files
    versions: dict[str, Versions]
    notes: list[str]


class Grader:
    """Grades an assignment's submissions, in as many threads as call it."""

    def __init__(self, assignment: Assignment, pool: Pool) -> None:
        self.assignment = assignment
        self.pool = pool
        slots = [slot for master in assignment.masters for slot in master.slots]
        self.has_checks = any([slot.table for slot in slots])  # noqa: C419  Each table is read now, and only once.
        self.hides_tests = self.has_checks or any(slot.source != slot.released for slot in slots if slot.is_test)
        given = assignment.given_files
        self.figures = Figures(lambda: self._session(given), module_names(given) | pool.course_modules)
        self.slips = Slips(lambda: self._session(given))

    def read(self, folder: Path) -> Submission:
        handed, special = self.assignment.read(folder)
        notes = [f"Passed over {name}, which is a link or a special file." for name in special[:5]]
        versions = {}
        for master in self.assignment.masters:
            try:
                if chosen := choose(handed, master, self.assignment.notebook_names):
                    versions[master.name] = chosen
            except Ungradable as problem:
                raise Ungradable(" ".join([str(problem), *notes])) from problem
        return Submission(handed, versions, notes)

    def grade(self, submission: Submission) -> Graded:
        """The notebooks run in turn in one folder, so each finds the files that those before it wrote."""
        handed = submission.handed
        graded = Graded({}, {name: handed[name] for name in BOOKKEEPING if name in handed})
        at_start = overlaid(work_files(handed, self.assignment), self.assignment.given_files)
        cells = {name: versions.copies[0].cells for name, versions in submission.versions.items()}
        notebooks = siblings(self.assignment, handed, cells)
        files = at_start
        for master in self.assignment.masters:
            versions = submission.versions.get(master.name)
            if versions is None:
                absence = f"{master.name}.ipynb was not handed in."
                graded.records[master.name] = Record(repairs=[absence, *submission.notes])
                continue
            rebuilt = settle(versions, master, partial(self._scores, files=files | notebooks))
            code = rebuilt.code
            judged, files = self._run(code, files | notebooks, may_reuse_figures=files == self.assignment.given_files)
            self._add_messages(judged, code, at_start | notebooks)
            self._add_slips(judged, code)
            self._record(graded, master, rebuilt, judged, submission.notes, files)
        graded.files |= files
        return graded

    def _scores(self, rebuilt: Rebuilt, files: Files) -> Scores:
        judged, _ = self._run(rebuilt.code, files, may_reuse_figures=False)
        return {name: verdict.score for name, verdict in judged.verdicts.items()}

    def _session(self, files: Files) -> Session:
        # Beside a notebook of checks, a student's module with a library's name is a stray: it would break the checks.
        modules = module_names(self.assignment.given_files if self.has_checks else files)
        return Session(self.pool, files, sorted(modules), safe_outputs)

    def _run(self, cells: list[Cell], files: Files, may_reuse_figures: bool) -> tuple[Judged, Files]:
        ending = self.figures.ending(cells) if may_reuse_figures else {}
        with closing(self._session(files)) as session:
            judged = Judge(cells[: len(cells) - len(ending)], session, self.assignment.harmless_stderr).judge()
            if ending and session.has_written():
                ending = {cell: session.run(cell.source, OnError.GO_ON_IF_OUTSIDE)[0].outputs for cell in ending}
            judged.outputs |= ending
            return judged, work_files(session.finish(), self.assignment)

    def _add_messages(self, judged: Judged, cells: list[Cell], files: Files) -> None:
        """Add what failed visible assertions said, as told by a process that has seen nothing hidden."""
        messages = judged.computed_messages
        if messages and self.hides_tests:
            if judged.stops:  # Each would have to be waited for again.
                return
            with closing(self._session(files)) as session:
                messages = Judge(cells, session, self.assignment.harmless_stderr).visible_messages(set(messages))
        for name, message in messages.items():
            verdict = judged.verdicts[name]
            judged.verdicts[name] = replace(verdict, message=f"{verdict.message} {message}".strip())

    def _add_slips(self, judged: Judged, cells: list[Cell]) -> None:
        if judged.stops:  # Each would have to be waited for again.
            return
        for cell in cells:
            if cell.slot and cell.slot.table and cell.slot.name not in judged.lacks:
                verdict = judged.verdicts[cell.slot.name]
                if cell.slot.table.leaves_unexplained(verdict):
                    judged.show(cell, verdict.with_slip(self.slips.find(cell, cells)))

    def _record(
        self, graded: Graded, master: Master, rebuilt: Rebuilt, judged: Judged, notes: list[str], files: Files
    ) -> None:
        marked = MarkedNotebook(master, rebuilt.cells, judged.outputs, files)
        record = Record(
            filename=rebuilt.filename,
            verdicts=judged.verdicts,
            answers=marked.answers(),
            repairs=rebuilt.repairs + notes,
            stops=judged.stops,
            holds=rebuilt.holds + describe_holds(master, judged.lacks),
        )
        graded.records[master.name] = record
        shown = record.repairs + record.stops + record.holds
        graded.files[f"{master.name}.ipynb"] = marked.dump(shown)
