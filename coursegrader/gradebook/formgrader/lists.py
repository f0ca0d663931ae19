"""Formgrader's lists of the class. nbgrader's own way adds up every score, or asks for each student in turn."""

from functools import cached_property
from typing import Any

from nbgrader.api import Assignment, Grade, Gradebook, Notebook, Student, SubmittedAssignment, SubmittedNotebook
from nbgrader.apps.api import NbGraderAPI
from sqlalchemy import select

from coursegrader.model.course import Course


def with_failed_tests(gradebook: Gradebook, notebook: Notebook) -> set[str]:
    """The ids of such copies of a notebook. nbgrader would go through the term's grades once for each copy."""
    copies = select(SubmittedNotebook.id).where(SubmittedNotebook.notebook_id == notebook.id)
    failing = select(Grade.notebook_id).where(Grade.notebook_id.in_(copies), Grade.failed_tests)
    return set(gradebook.db.scalars(failing))


class QuickLists(NbGraderAPI):
    @cached_property
    def course(self) -> Course:
        return Course(self.coursedir, self.config)

    @cached_property
    def names(self) -> dict[str, Any]:
        with self.gradebook as gradebook:
            rows = gradebook.db.execute(select(Student.id, Student.first_name, Student.last_name))
            return {row["id"]: row for row in rows.mappings()}

    def get_submitted_students(self, assignment_id: str) -> set[str]:
        return {student for _, student in self.course.find("submitted", assignment_id)}

    def _filter_existing_notebooks(
        self, assignment_id: str, notebooks: list[SubmittedNotebook]
    ) -> list[SubmittedNotebook]:
        """Each press of Next comes here twice."""
        submissions = select(SubmittedAssignment.id, SubmittedAssignment.student_id).join(Assignment)
        with self.gradebook as gradebook:
            authors = dict(gradebook.db.execute(submissions.where(Assignment.name == assignment_id)).all())
        existing = []
        for notebook in notebooks:
            folder = self.course.folder("autograded", assignment_id, authors[notebook.assignment_id])
            if (folder / f"{notebook.name}.ipynb").exists():
                existing.append(notebook)
        return sorted(existing, key=lambda notebook: notebook.id)
