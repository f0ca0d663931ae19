"""`course handout`: the students' copy of the course."""

import json
import re
import shutil
import tempfile
from importlib import metadata
from pathlib import Path
from string import Template

import helpers
from coursegrader.gradebook.register import generate
from coursegrader.model.course import Course
from coursegrader.model.errors import CourseError
from helpers import datasets

_FILES = Path(__file__).with_name("handout_files")
_FOR_STUDENTS = {
    "ipykernel",
    "ipython",
    "ipywidgets",
    "jupyterlab",
    "matplotlib",
    "nbgrader",
    "numpy",
    "pandas",
    "scipy",
}
_LITTER = shutil.ignore_patterns("__pycache__", ".ipynb_checkpoints", "*.pyc")


def write_handout(course: Course, target: Path, assignments: list[str]) -> list[str]:
    """Write a zip or a folder. An earlier handout keeps its problem sets, which may hold work; returns those."""
    is_earlier_handout = (target / ".jupyter").is_dir() and not (target / "source").exists()
    if target.is_dir() and not is_earlier_handout and any(path.name != ".git" for path in target.iterdir()):
        raise CourseError(f"{target} already holds other files. Choose a new folder, or an earlier handout.")
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch) / target.stem
        _assemble(course, folder, assignments)
        if target.suffix.lower() == ".zip":
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.move(shutil.make_archive(f"{scratch}/handout", "zip", scratch, folder.name), target)
            return []
        kept = [name for name in assignments if (target / "release" / name).exists()]
        for name in kept:
            shutil.rmtree(folder / "release" / name)
        shutil.copytree(folder, target, dirs_exist_ok=True)
    return kept


def _assemble(course: Course, folder: Path, assignments: list[str]) -> None:
    shutil.copytree(_FILES, folder)
    distribution = metadata.distribution("inference-course")
    needed = [line for line in distribution.requires or [] if re.split(r"[^\w-]", line)[0] in _FOR_STUDENTS]
    values = {
        "version": distribution.version,
        "dependencies": json.dumps(needed, indent=4),
        "course_id": json.dumps(course.folders.course_id),
        "exchange": json.dumps(str(course.config.Exchange.root)),
    }
    for template in folder.glob("*.template"):
        template.with_suffix("").write_text(Template(template.read_text("utf-8")).substitute(values), "utf-8")
        template.unlink()
    shutil.copytree(course.root / "notebooks", folder / "notebooks", ignore=_LITTER)
    shutil.copytree(Path(helpers.__file__).parent, folder / "helpers", ignore=_LITTER)
    shutil.rmtree(folder / "helpers" / "data", ignore_errors=True)
    for data in filter(Path.is_dir, (datasets.FOLDER, course.root / "data")):
        shutil.copytree(data, folder / "data", dirs_exist_ok=True)
    for licence in course.root.glob("LICENSE"):
        shutil.copy(licence, folder)
    (folder / "release").mkdir()
    (folder / "release" / ".gitkeep").touch()
    # Generated anew, not copied: someone may have tried the exercises in the course's own release/.
    for assignment in assignments:
        generate(course, assignment, folder / "release")
