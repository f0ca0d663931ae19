"""`nbgrader collect`."""

import shutil
import tempfile
from pathlib import Path
from typing import Any

from nbgrader.exchange.default import ExchangeCollect


class CollectWithoutFollowingLinks(ExchangeCollect):
    """Stock copies what a link points at, so a link to the solution would be collected as the answer."""

    def do_copy(self, src: str, dest: str, log: Any = None) -> None:
        if Path(src).is_symlink():
            self.log.error("Not collecting %s: it is a link.", src)
            return
        with tempfile.TemporaryDirectory() as scratch:
            super().do_copy(shutil.copytree(src, f"{scratch}/files", symlinks=True, ignore=_links), dest, log)


def _links(folder: str, names: list[str]) -> list[str]:
    paths = (Path(folder, name) for name in names)
    return [path.name for path in paths if path.is_symlink() or not (path.is_file() or path.is_dir())]
