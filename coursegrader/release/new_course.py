"""`course init`: a course folder of one's own."""

import shutil
from importlib import metadata
from pathlib import Path

from coursegrader.model.errors import CourseError

_PARTS = ("notebooks", "source", "release", "data", "helpers", "docs", "nbgrader_config.py", ".gitignore", "LICENSE")
_GENERIC = {("helpers", name) for name in ("__init__.py", "checks", "handin.py", "lab.py")}
_LITTER = {"__pycache__", ".ipynb_checkpoints"}


def template() -> Path:
    """The course as shipped: the checkout itself, or else the wheel's files outside site-packages."""
    if ((checkout := Path(__file__).resolve().parents[2]) / "nbgrader_config.py").exists():
        return checkout
    files = metadata.files("inference-course") or []
    return Path(next(file for file in files if file.name == "nbgrader_config.py").locate()).resolve().parent


def create_course(target: Path) -> tuple[int, list[str]]:
    """Copy each file that is not already there. Returns how many were copied, and the names of the others."""
    if target.exists() and not target.is_dir():
        raise CourseError(f"{target} is a file, not a folder.")
    parts = {part: template() / part for part in _PARTS}
    copied, kept = 0, []
    for part, origin in parts.items():
        for path in sorted(origin.rglob("*")) if origin.is_dir() else [origin]:
            name = Path(part, path.relative_to(origin))
            if path.is_dir() or _LITTER & set(name.parts) or name.parts[:2] in _GENERIC:
                continue
            if (target / name).exists() or (target / name).is_symlink():
                kept.append(str(name))
            else:
                (target / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(path, target / name)
                copied += 1
    return copied, kept
