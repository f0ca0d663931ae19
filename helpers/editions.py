"""Telling whether someone has worked in a file, and bringing a student's work into a newer handout."""

import hashlib
import json
import os
import shutil
from pathlib import Path
from typing import Any

DESCRIPTION = "handout.json"
"""The file at the top of a handout that names its course and holds a digest of each file as it was handed out."""
BROUGHT_MARK = ".course/work-brought"


def digest(path: Path) -> str:
    """A digest of what a person wrote. Running a notebook and saving it changes nothing, and nor do line ends."""
    content = path.read_bytes().replace(b"\r\n", b"\n")
    if path.suffix == ".ipynb":
        content = _written_in(content)
    return hashlib.sha256(content).hexdigest()[:20]


def _written_in(notebook: bytes) -> bytes:
    try:
        cells = [_written_in_cell(cell) for cell in json.loads(notebook)["cells"]]
    except (ValueError, KeyError, TypeError):
        return notebook
    return json.dumps(cells, sort_keys=True).encode()


def _written_in_cell(cell: dict[str, Any]) -> list[Any]:
    points = cell["metadata"].get("nbgrader", {}).get("points")
    return [cell["cell_type"], "".join(cell["source"]), cell.get("attachments") or {}, points]


def describe(root: Path) -> dict[str, Any]:
    return dict(json.loads((root / DESCRIPTION).read_bytes()))


def bring_work(root: Path) -> list[Path]:
    """The first time that a handout is opened, copy in the work from the earlier one beside it, which stays as it is.

    Returns the files that were copied. None replaces a file that has been worked in.
    """
    earlier = _earlier_handout(root)
    if earlier is None or (root / BROUGHT_MARK).exists():
        return []
    handed_then, handed_now = describe(earlier)["files"], describe(root)["files"]
    brought = []
    for name in _files_of(earlier):
        if digest(earlier / name) == handed_then.get(name):
            continue
        if (root / name).exists() and digest(root / name) != handed_now.get(name):
            continue
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy2(earlier / name, root / name)
        brought.append(earlier / name)
    (root / BROUGHT_MARK).parent.mkdir(exist_ok=True)
    (root / BROUGHT_MARK).touch()
    return brought


def _earlier_handout(root: Path) -> Path | None:
    this = describe(root)
    beside = list(root.parent.glob(f"*/{DESCRIPTION}"))
    if os.name == "nt":  # Its Extract All puts each zip's contents in a further folder.
        beside = list(root.parent.parent.glob(f"*/*/{DESCRIPTION}"))
    earlier = []
    for path in beside:
        if path.stat().st_uid != root.stat().st_uid:
            continue
        other = describe(path.parent)
        if other.get("course") == this["course"] and other["made"] < this["made"] and _has_work(path.parent):
            earlier.append((other["made"], path.parent))
    return max(earlier)[1] if earlier else None


def _has_work(root: Path) -> bool:
    handed = describe(root)["files"]
    return any(digest(root / name) != handed.get(name) for name in _files_of(root))


def _files_of(root: Path) -> list[str]:
    """The files where students work: not the handout's own top level, its code, or anything hidden."""
    places = describe(root)["places"]
    paths = [path for place in places for path in (root / place).rglob("*") if path.is_file()]
    names = [path.relative_to(root).as_posix() for path in [*paths, *root.glob("*.ipynb")]]
    return sorted(name for name in names if "/." not in name and "__pycache__" not in name)
