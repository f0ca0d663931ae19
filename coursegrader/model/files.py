"""A submission's files, read and written without following a link."""

import fnmatch
import os
import stat
from pathlib import Path

from coursegrader.model.errors import Ungradable
from coursegrader.model.settings import Grading

IMPORT_FAILURE = "not-imported.txt"
BOOKKEEPING = ("timestamp.txt", "submission_secret.txt", IMPORT_FAILURE)


def read_folder(folder: Path, ignore: list[str], limits: Grading) -> tuple[dict[str, bytes], list[str]]:
    """The contents of each ordinary file by relative path, and the paths of links and other special files."""
    if folder.is_symlink():
        raise Ungradable("The submission's folder is a link, and links are not followed.")
    files: dict[str, bytes] = {}
    special: list[str] = []
    size, entries, waiting = 0, 0, [folder]
    while waiting:
        for path in sorted(waiting.pop().iterdir()):
            if any(fnmatch.fnmatch(path.name, pattern) for pattern in [*ignore, "__MACOSX", "._*"]):
                continue
            status = os.lstat(path)
            size, entries = size + status.st_size, entries + 1
            if size > limits.submission_mb * 1e6 or entries > limits.files:
                raise Ungradable(
                    f"The submission is over the limit of {limits.submission_mb} MB or {limits.files} files "
                    "(Grading.submission_mb, Grading.files)."
                )
            if stat.S_ISDIR(status.st_mode):
                waiting.append(path)
            elif stat.S_ISREG(status.st_mode):
                files[path.relative_to(folder).as_posix()] = path.read_bytes()
            else:
                special.append(path.relative_to(folder).as_posix())
    return files, special


def write_files(folder: Path, files: dict[str, bytes]) -> None:
    for name, content in files.items():
        if "/" in name:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
