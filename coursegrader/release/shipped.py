"""The course as it was installed, and a class folder's record of which version it was made from."""

from dataclasses import dataclass
from importlib import metadata
from pathlib import Path

from coursegrader.model import stored

DISTRIBUTION = "inference-course"
RECORD = "shipped.json"
FORMAT = 1
GRADERS_HELPERS = ("__init__.py", "checks", "editions.py", "handin.py", "lab.py")
"""The part of `helpers` that comes with the grader. A class folder holds the rest."""

_FOLDERS = ("notebooks", "source", "release", "data", "helpers", "docs", "hub")
_PARTS = (*_FOLDERS, "nbgrader_config.py", ".gitignore", "LICENSE")
_LITTER = {"__pycache__", ".ipynb_checkpoints", ".DS_Store"}
_BEFORE_RECORDS = Path(__file__).with_name("shipped-0.1.0.json")


@dataclass
class Shipped:
    version: str
    files: dict[str, str]
    """The digest of each file as that version had it."""

    def save(self, root: Path) -> None:
        stored.save(root / RECORD, self, FORMAT)

    @classmethod
    def load(cls, root: Path) -> "Shipped":
        """Version 0.1.0 left no record in its folders, so the package holds one for them."""
        shipped = stored.load(root / RECORD, cls, FORMAT) or stored.load(_BEFORE_RECORDS, cls, FORMAT)
        assert shipped
        return shipped


def installed_version() -> str:
    return metadata.version(DISTRIBUTION)


def template() -> Path:
    """The checkout itself, or else the wheel's files outside site-packages."""
    checkout = Path(__file__).resolve().parents[2]
    if (checkout / "nbgrader_config.py").exists():
        return checkout
    installed = metadata.files(DISTRIBUTION) or []
    settings = next(file for file in installed if file.name == "nbgrader_config.py")
    return Path(str(settings.locate())).resolve().parent


def files_in(root: Path, parts: tuple[str, ...] | list[str]) -> dict[str, Path]:
    """Each file of these files and folders, by its path from `root`."""
    files = {}
    for part in parts:
        for path in sorted([root / part, *(root / part).rglob("*")]):
            name = path.relative_to(root)
            if path.is_file() and not _LITTER.intersection(name.parts):
                files[name.as_posix()] = path
    return files


def course_files(root: Path, more_parts: list[str] | None = None) -> dict[str, Path]:
    """A course's own files: nothing of the grader's, and nothing of any student's."""
    graders = files_in(root, [f"helpers/{name}" for name in GRADERS_HELPERS])
    files = files_in(root, [*_PARTS, *(more_parts or [])])
    return {name: path for name, path in files.items() if name not in graders}
