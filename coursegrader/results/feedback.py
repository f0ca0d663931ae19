"""Each student's feedback. It is made from verdicts and marks, never from the text of a test or its hidden cases."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from markupsafe import Markup

from coursegrader.gradebook.items import Item, Outline, outlines
from coursegrader.gradebook.plots import own_plots
from coursegrader.gradebook.standings import read_standings
from coursegrader.lms.attachments import Feedback
from coursegrader.model.adjustments import Drop
from coursegrader.model.course import Course
from coursegrader.model.display import for_page
from coursegrader.model.files import BOOKKEEPING
from coursegrader.model.lessons import section_titles
from coursegrader.model.record import Record
from coursegrader.model.safe_html import for_jupyter
from coursegrader.model.shown_answers import ShownAnswers
from coursegrader.model.standing import Mark, Standing, Standings, Status
from coursegrader.model.stored import write_whole
from coursegrader.model.ticks import Reason, Reasons
from coursegrader.results.pages import TEMPLATES
from helpers.checks.verdict import Status as Outcome
from helpers.checks.verdict import Verdict


@dataclass
class Section:
    """What a student is told about one question."""

    item: Item
    mark: Mark
    verdict: Verdict | None
    is_credited: bool
    answers: list[Markup]
    plots: list[str]
    reasons: list[Reason]
    comments: list[str]

    @property
    def is_blank(self) -> bool:
        if self.verdict:
            return self.verdict.status == Outcome.BLANK
        return self.mark.auto == 0 and not self.answers


@dataclass
class Page:
    """What a student is told about one notebook."""

    title: str
    standing: Standing
    sections: list[Section]
    penalty: float
    stops: list[str]
    dropped: list[str]
    """The titles of the questions that count for nobody."""

    @property
    def score(self) -> float:
        return max(sum(section.mark.score for section in self.sections) - self.penalty, 0)

    @property
    def most(self) -> float:
        return sum(section.mark.points for section in self.sections)

    @property
    def unmarked(self) -> float:
        return sum(section.mark.points for section in self.sections if section.mark.is_pending)


def write_feedback(course: Course, assignment: str, students: list[str] | None = None) -> dict[str, list[Path]]:
    """Write the pages anew for those who are graded or could not be, and return each student's.

    Anyone else's old page may show a score that no longer stands, so it gives way to one that says so.
    """
    writer = FeedbackWriter(course, read_standings(course, assignment))
    pages = {}
    for student in writer.standings.students if students is None else students:
        standing = writer.standings.students[student]
        if has_feedback(standing):
            pages[student] = writer.write(standing)
        elif course.folder("feedback", assignment, student).exists():
            writer.write(standing)
    return pages


def has_feedback(standing: Standing) -> bool:
    return standing.has_score or standing.status == Status.FAILED


@dataclass
class FeedbackWriter:
    course: Course
    standings: Standings

    @cached_property
    def _outlines(self) -> list[Outline]:
        found = outlines(self.course, self.standings.assignment)
        return [outline for outline in found if outline.items] or found

    @cached_property
    def _reasons(self) -> Reasons:
        return Reasons(self.course, self.standings.assignment)

    def write(self, standing: Standing) -> list[Path]:
        folder = self.course.folder("feedback", self.standings.assignment, standing.student)
        pages = {name: self._html(page) for name, page in self._pages(standing).items()}
        files = self._for_exchange(standing, pages) | {f"{name}.html": page for name, page in pages.items()}
        folder.mkdir(parents=True, exist_ok=True)
        for name, content in files.items():
            write_whole(folder / name, content)
        for path in folder.iterdir():
            if path.name not in files and (path.suffix == ".html" or path.name in BOOKKEEPING):
                path.unlink()
        return [folder / f"{name}.html" for name in pages]

    def feedback(self, standing: Standing) -> Feedback:
        """For an LMS, which may need it in another form than a web page."""
        pages = self._pages(standing)
        return Feedback(
            {f"{name}-feedback.html": self._html(page) for name, page in pages.items()},
            cells=lambda: [cell for page in pages.values() for cell in self._cells(page)],
            text=lambda: "\n".join(self._render("feedback.txt", page) for page in pages.values()),
        )

    def _pages(self, standing: Standing) -> dict[str, Page]:
        pages = {}
        for outline in self._outlines:
            name = outline.master.name
            record = standing.records.get(name, Record())
            title = self.standings.assignment
            if len(self._outlines) > 1:
                title += f", {name}"
            sections = self._sections(standing, outline, record) if standing.has_score else []
            told = {verdict.message for verdict in record.verdicts.values()}
            stops = [stop for stop in record.stops if stop not in told]
            dropped = [item.title for item in outline.items if self.standings.dropped.get(item.key) == Drop.REMOVED]
            pages[name] = Page(title, standing, sections, standing.penalties.get(name, 0), stops, dropped)
        return pages

    def _sections(self, standing: Standing, outline: Outline, record: Record) -> list[Section]:
        shown = ShownAnswers(standing.autograded, outline.master.name)
        plots = own_plots(shown.cells, outline)
        comments = dict(standing.comments)  # Each is shown once, even if several tests grade its answer.
        sections = []
        for item in outline.items:
            if item.key not in standing.marks:
                continue
            answers = [Markup(shown.html(cell.name)) for cell in item.answers if cell.name in record.answers]
            cells = dict.fromkeys((item.notebook, cell.name) for cell in (*item.answers, item.graded))
            sections.append(
                Section(
                    item,
                    standing.marks[item.key],
                    record.verdicts.get(item.graded.name),
                    is_credited=self.standings.dropped.get(item.key) == Drop.CREDITED,
                    answers=answers,
                    plots=plots.get(item.key, []),
                    reasons=self._reasons.of(standing, item.key),
                    comments=[comments.pop(cell) for cell in cells if cell in comments],
                )
            )
        return sections

    def _for_exchange(self, standing: Standing, pages: dict[str, bytes]) -> dict[str, bytes]:
        """nbgrader's exchange routes feedback by the bookkeeping files, and by the name of each notebook handed in.

        The Assignment List offers none until every one of them has a page, even a stray Untitled.ipynb.
        """
        submitted = self.course.folder("submitted", self.standings.assignment, standing.student)
        if submitted.is_symlink():
            return {}
        paths = [submitted / name for name in BOOKKEEPING]
        files = {path.name: path.read_bytes() for path in paths if path.is_file() and not path.is_symlink()}
        if "submission_secret.txt" in files and pages:
            graded_as = {record.filename: name for name, record in standing.records.items()}
            for path in submitted.glob("*.ipynb"):
                files[f"{path.stem}.html"] = pages.get(graded_as.get(path.name, ""), next(iter(pages.values())))
        return files

    def _html(self, page: Page) -> bytes:
        return self._render("feedback.html", page).encode(errors="replace")

    def _render(self, template: str, page: Page) -> str:
        return TEMPLATES.get_template(template).render(page=page, **self._context)

    @cached_property
    def _context(self) -> dict[str, Any]:
        """What is the same for every student. Setting the questions' maths is most of a page's cost."""
        items = [item for outline in self._outlines for item in outline.items]
        prompts = {item.key: for_page.question(item.prompt, item.attachments) for item in items}
        return {"show": for_page, "prompts": prompts, "section_titles": section_titles(self.course)}

    def _cells(self, page: Page) -> list[str]:
        parts: Any = TEMPLATES.get_template("feedback_parts.html").make_module(self._context)
        blocks = [parts.summary(page, False), *map(parts.question, page.sections)]
        return [for_jupyter(str(block)) for block in blocks]
