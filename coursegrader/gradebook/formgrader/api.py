"""What Formgrader's pages ask for, with each score taken from the standings."""

import statistics
from functools import cached_property
from typing import Any

from coursegrader.gradebook.cells import find_assignment
from coursegrader.gradebook.formgrader.lists import QuickLists
from coursegrader.gradebook.formgrader.notes import about_cells, about_score, version_of
from coursegrader.gradebook.standings import read_standings
from coursegrader.model.origins import graded_as
from coursegrader.model.standing import CellKey, Standing, Standings, Status

Row = dict[str, Any]


class StandingsAPI(QuickLists):
    """One is made for each request."""

    @cached_property
    def _read(self) -> dict[tuple[str, str | None], Standings]:
        return {}

    @cached_property
    def _kinds(self) -> dict[str, dict[CellKey, str]]:
        return {}

    def _standings(self, assignment: str, only: str | None = None) -> Standings:
        if (assignment, only) not in self._read:
            if self.course.source_notebooks(assignment):
                self._read[assignment, only] = read_standings(self.course, assignment, only)
            else:
                self._read[assignment, only] = Standings(assignment, None, {}, {}, {})
        return self._read[assignment, only]

    def _parts(self, standings: Standings, notebook: str | None) -> dict[str, list[CellKey]]:
        """The questions behind each of Formgrader's columns of scores."""
        name = standings.assignment
        if name not in self._kinds:
            self._kinds[name] = self._read_kinds(name)
        parts: dict[str, list[CellKey]] = {"score": [], "code_score": [], "written_score": [], "task_score": []}
        for key, kind in self._kinds[name].items():
            if key in standings.points and notebook in (None, key[0]):
                parts["score"].append(key)
                parts[kind].append(key)
        return parts

    def _read_kinds(self, assignment: str) -> dict[CellKey, str]:
        kinds = {}
        with self.gradebook as gradebook:
            known = find_assignment(gradebook, assignment)
            for notebook in known.notebooks if known else []:
                for cell in notebook.grade_cells:
                    kinds[notebook.name, cell.name] = "code_score" if cell.cell_type == "code" else "written_score"
                for cell in notebook.task_cells:
                    kinds[notebook.name, cell.name] = "task_score"
        return kinds

    def _scores(self, standings: Standings, standing: Standing, notebook: str | None) -> Row:
        scores = {}
        for column, keys in self._parts(standings, notebook).items():
            marks = [standing.marks[key] for key in keys if key in standing.marks and standing.has_score]
            scores[column] = sum(mark.score for mark in marks)
            scores[f"max_{column}"] = sum(standings.points[key] for key in keys)
        if standing.has_score:
            scores["score"] -= standing.penalty_of(notebook)
        return scores

    def _correct(self, row: Row, standings: Standings, notebook: str | None = None) -> Row:
        standing = standings.students.get(row["student"])
        if standing is None or standing.status == Status.MISSING:
            return row
        marks = [mark for key, mark in standing.marks.items() if notebook in (None, key[0])]
        row |= self._scores(standings, standing, notebook)
        row["needs_manual_grade"] = any(mark.is_pending for mark in marks)
        row["standing"] = about_score(standing, notebook)
        if "autograded" in row:
            row["autograded"] = standing.has_score or standing.status == Status.HELD
        return row

    def _averaged(self, row: Row, standings: Standings, notebook: str | None = None) -> Row:
        scored = [standing for standing in standings.students.values() if standing.has_score]
        scores = [self._scores(standings, standing, notebook) for standing in scored]
        for column, keys in self._parts(standings, notebook).items():
            row[f"average_{column}"] = statistics.fmean([own[column] for own in scores] or [0])
            row[f"max_{column}"] = sum(standings.points[key] for key in keys)
        if notebook:
            marks = (mark for standing in scored for key, mark in standing.marks.items() if key[0] == notebook)
            row["needs_manual_grade"] = any(mark.is_pending for mark in marks)
        return row

    def _totalled(self, row: Row, is_alone: bool) -> Row:
        terms, own = [], []
        for name, owners in self._owners.items():
            owner = owners.get(row["id"], row["id"])
            term = self._standings(name, owner if is_alone else None)
            terms.append(term)
            if owner in term.students:
                own.append(term.students[owner])
        row["score"] = sum(standing.score for standing in own if standing.is_final)
        row["max_score"] = sum(term.most_points for term in terms)
        if unfinished := sum(not standing.is_final and standing.status != Status.MISSING for standing in own):
            row["standing"] = {"has_score": True, "note": f"without {unfinished} not yet final"}
        return row

    @cached_property
    def _owners(self) -> dict[str, dict[str, str]]:
        """For each generated assignment, under whom groups' members and anonymous authors are graded."""
        with self.gradebook as gradebook:
            return {known.name: graded_as(self.course, known.name) for known in gradebook.assignments}

    def get_assignment(self, assignment_id: str, released: Any = None) -> Row | None:
        row = super().get_assignment(assignment_id, released)
        if row and row["id"]:
            return self._averaged(row, self._standings(assignment_id))
        return row

    def get_notebooks(self, assignment_id: str) -> list[Row]:
        rows = super().get_notebooks(assignment_id)
        return [self._averaged(row, self._standings(assignment_id), row["name"]) for row in rows]

    def get_submissions(self, assignment_id: str) -> list[Row]:
        return [self._correct(row, self._standings(assignment_id)) for row in super().get_submissions(assignment_id)]

    def get_submission(
        self, assignment_id: str, student_id: str, ungraded: Any = None, students: Any = None
    ) -> Row | None:
        row = super().get_submission(assignment_id, student_id, ungraded, self.names)
        if row is None or ungraded is not None:  # `get_submissions` is asking, and corrects all rows at once.
            return row
        return self._correct(row, self._standings(assignment_id, student_id))

    def get_notebook_submissions(self, assignment_id: str, notebook_id: str) -> list[Row]:
        rows = super().get_notebook_submissions(assignment_id, notebook_id)
        return [self._correct(row, self._standings(assignment_id), notebook_id) for row in rows]

    def get_student_notebook_submissions(self, student_id: str, assignment_id: str) -> list[Row]:
        rows = super().get_student_notebook_submissions(student_id, assignment_id)
        return [self._correct(row, self._standings(assignment_id, student_id), row["name"]) for row in rows]

    def get_student(self, student_id: str, submitted: Any = None) -> Row | None:
        row = super().get_student(student_id, submitted)
        return self._totalled(row, is_alone=True) if row else None

    def get_student_totals(self) -> list[Row]:
        """`get_students` also serves nbgrader as a list of names, for which the totals would be wasted."""
        return [self._totalled(row, is_alone=False) for row in self.get_students()]

    def get_marking_notes(self, assignment_id: str, notebook_id: str, student_id: str) -> Row:
        standings = self._standings(assignment_id, student_id)
        standing = standings.students[student_id]
        notes = about_score(standing, notebook_id) | self._scores(standings, standing, notebook_id)
        notes["version"] = version_of(standing.records.get(notebook_id))
        return notes | {"cells": about_cells(standings, standing, notebook_id)}

    def autograde(self, *arguments: Any, **options: Any) -> Row:
        return _without_traceback(super().autograde(*arguments, **options))

    def generate_feedback(self, *arguments: Any, **options: Any) -> Row:
        return _without_traceback(super().generate_feedback(*arguments, **options))


def _without_traceback(outcome: Row) -> Row:
    """The log has the sentence that says why a run was refused."""
    if "nbgrader.converters.base.NbGraderException: " in outcome.get("error", ""):
        del outcome["error"]
    return outcome
