"""Each student's feedback page. It is made from verdicts and marks, never from test cells or their outputs."""

import shutil
from pathlib import Path

from coursegrader.gradebook.standings import Status, read_standings
from coursegrader.model.course import Course
from coursegrader.model.files import BOOKKEEPING
from coursegrader.model.record import Record
from coursegrader.model.times import days_begun
from coursegrader.results.pages import TEMPLATES, items_by_notebook, section_titles


def write_feedback(course: Course, assignment: str, students: list[str] | None = None) -> dict[str, list[Path]]:
    """Write the pages anew for those who are graded or could not be, and return each student's."""
    standings = read_standings(course, assignment)
    notebooks = items_by_notebook(course, assignment)
    template = TEMPLATES.get_template("feedback.html")
    pages: dict[str, list[Path]] = {}
    for student in standings.students if students is None else students:
        standing, folder = standings.students[student], course.folder("feedback", assignment, student)
        shutil.rmtree(folder, ignore_errors=True)
        if not standing.has_score and standing.status != Status.FAILED:
            continue
        folder.mkdir(parents=True)
        # nbgrader's exchange routes feedback by these files and by the name that the notebook was handed in under.
        submitted = course.folder("submitted", assignment, student)
        for path in (submitted / name for name in BOOKKEEPING):
            if path.is_file() and not path.is_symlink() and not submitted.is_symlink():
                shutil.copyfile(path, folder / path.name)
        for notebook, items in notebooks.items():
            record = Record.load(standing.autograded, notebook) or Record("")
            page = template.render(
                title=assignment if len(notebooks) == 1 else f"{assignment}, {notebook}",
                standing=standing,
                items=items if standing.has_score else [],
                record=record,
                penalty=standing.penalties.get(notebook, 0),
                days_late=days_begun(standing.seconds_late),
                sections=section_titles(course.root),
            )
            pages.setdefault(student, []).append(folder / f"{notebook}.html")
            by_exchange = record.filename and (folder / "submission_secret.txt").exists()
            for name in {notebook, Path(record.filename).stem if by_exchange else notebook}:
                (folder / f"{name}.html").write_text(page, "utf-8", "replace")
    return pages
