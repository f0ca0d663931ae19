"""`course handout`: the students' copy of the course."""

import json
import shutil
import tempfile
from dataclasses import dataclass
from datetime import UTC, datetime
from importlib import metadata
from pathlib import Path
from string import Template

from packaging.requirements import InvalidRequirement, Requirement

import helpers
from coursegrader.gradebook.given import given_files, markers_of
from coursegrader.gradebook.register import generate
from coursegrader.model.course import Course
from coursegrader.model.errors import CourseError
from coursegrader.model.stored import copy_file
from coursegrader.release.pages import fit_pages
from coursegrader.release.shipped import DISTRIBUTION, GRADERS_HELPERS, files_in
from coursegrader.release.syncing import sync
from helpers import editions

_FILES = Path(__file__).with_name("handout_files")
_LIBRARIES = ("numpy", "scipy", "pandas", "matplotlib", "statsmodels", "ipywidgets")
_JUPYTER = ("ipykernel", "ipython", "jupyterlab", "nbgrader")


@dataclass
class Handout:
    assignments: list[str]
    withheld: list[str]
    """Files that were left out, because they hold solutions."""
    kept: list[str]


def write_handout(course: Course, target: Path, assignments: list[str], lessons_only: bool = False) -> Handout:
    """Write a zip or a folder. In the folder of an earlier handout, each file that was worked in stays."""
    handout = Handout([] if lessons_only else _chosen(course, assignments), [], [])
    is_zip = target.suffix.lower() == ".zip"
    handed_before = {} if is_zip else _handed_before(target)
    made = datetime.now(UTC)
    with tempfile.TemporaryDirectory() as scratch:
        # Each zip unpacks to a folder with a name of its own, so that it can overwrite nobody's work.
        folder = Path(scratch) / f"{target.stem}-{made:%Y-%m-%d-%H%M%S}"
        handout.withheld = _assemble(course, folder, handout.assignments)
        files = files_in(folder, ["."])
        digests = {name: editions.digest(path) for name, path in files.items()}
        if is_zip:
            _describe(course, folder, made, digests)
            archive = shutil.make_archive(f"{scratch}/handout", "zip", scratch, folder.name)
            copy_file(Path(archive), target)
        else:
            earlier_sets = _of_other_sets(handed_before, handout.assignments)
            old = {name: value for name, value in handed_before.items() if name not in earlier_sets}
            handout.kept = sync(target, old, files, restore=True).kept
            _describe(course, target, made, earlier_sets | digests)
    return handout


def _chosen(course: Course, named: list[str]) -> list[str]:
    drafts = course.settings.drafts
    for name in named:
        if name in drafts:
            raise CourseError(f"{name} is a draft. To hand it out, take it off c.Course.drafts in nbgrader_config.py.")
    for name in [*named, *drafts]:
        course.require(name)
    return named or [name for name in course.assignments() if name not in drafts]


def _handed_before(target: Path) -> dict[str, str]:
    if (target / editions.DESCRIPTION).is_file():
        return dict(editions.describe(target)["files"])
    if (target / ".jupyter").is_dir() and not (target / "source").exists():
        return dict(json.loads(Path(__file__).with_name("handout-0.1.0.json").read_bytes()))
    if target.is_dir() and any(path.name != ".git" for path in target.iterdir()):
        raise CourseError(f"{target} already holds other files. Choose a new folder, or an earlier handout.")
    return {}


def _of_other_sets(handed: dict[str, str], assignments: list[str]) -> dict[str, str]:
    these = tuple(f"release/{name}/" for name in assignments)
    return {name: value for name, value in handed.items() if name.startswith("release/") and not name.startswith(these)}


def _assemble(course: Course, folder: Path, assignments: list[str]) -> list[str]:
    """Returns the names of the files that were withheld."""
    settings = course.settings
    files = files_in(course.root, [*settings.lessons, *settings.code, *settings.data])
    secrets = markers_of(course)
    withheld = [name for name, path in files.items() if secrets.are_copied_in(path)]
    graders = files_in(helpers.INSTALLED.parent, [f"helpers/{name}" for name in GRADERS_HELPERS])
    for name, path in (files | graders).items():
        if name not in withheld:
            copy_file(path, folder / name)

    # Generated anew, not copied: someone may have tried the exercises in the course's own release/.
    for assignment in assignments:
        generate(course, assignment, folder / "release")
        withheld += [path.relative_to(course.root).as_posix() for path in given_files(course, assignment).withheld]
    copy_file(_FILES / ".gitkeep", folder / "release" / ".gitkeep")
    _fill_templates(course, folder)
    fit_pages(folder)
    return withheld


def _fill_templates(course: Course, folder: Path) -> None:
    settings = course.settings
    for package in settings.packages:
        try:
            Requirement(package)
        except InvalidRequirement as error:
            raise CourseError(f"c.Course.packages has {package!r}, which students could not install.") from error
    required = [Requirement(line) for line in metadata.requires(DISTRIBUTION) or []]
    needed = [str(requirement) for requirement in required if requirement.name in (*_LIBRARIES, *_JUPYTER)]
    values = {
        "title": settings.title or course.folders.course_id or "Course files",
        "start": f"`{settings.start_page}`" if settings.start_page else "the lessons",
        "libraries": ", ".join([*_LIBRARIES, *settings.packages]),
        "dependencies": json.dumps([*needed, *settings.packages], indent=4),
        "course_id": json.dumps(course.folders.course_id),
        "exchange": json.dumps(str(course.config.Exchange.root)),
    }
    for template in _FILES.glob("*.template"):
        text = Template(template.read_text("utf-8")).substitute(values)
        (folder / template.stem).write_text(text, "utf-8")


def _describe(course: Course, folder: Path, made: datetime, digests: dict[str, str]) -> None:
    settings = course.settings
    description = {
        "format": 1,
        "course": course.folders.course_id or settings.title,
        "made": made.isoformat(),
        "start_page": settings.start_page,
        "exchange": str(course.config.Exchange.root),
        "places": [*settings.lessons, "release"],
        "files": digests,
    }
    (folder / editions.DESCRIPTION).write_text(json.dumps(description, indent=1), "utf-8")
