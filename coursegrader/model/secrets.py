"""Recognising a file that holds what students must not see, whatever it has been converted to."""

import bz2
import gzip
import io
import lzma
import re
import zipfile
import zlib
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

ANSWERS_SUFFIX = "_answers.py"
"""Ends the name of the file that holds an assignment's right and wrong answers."""

_MARKUP = re.compile(rb"</?span[^>]*>|&#?\w+;|\\[nrt]|\W")
_SHORTEST_CELL = 20
_SHORTEST_PASSAGE = 60
_MOST_BYTES = 50_000_000
_UNREADABLE_EXPORTS = (".pdf", ".7z")
_UNPACKERS: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".tgz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}


def _letters(text: bytes) -> bytes:
    """Letters and digits alone, which are the same in a script, a web page and a notebook's JSON."""
    return _MARKUP.sub(b"", text)


@dataclass
class Secrets:
    markers: list[str]
    """The words that open and close a solution, hidden tests or a marking scheme."""
    notebooks: list[Path] = field(default_factory=list)
    cells: list[bytes] = field(default_factory=list)
    passages: list[list[bytes]] = field(default_factory=list)
    staff_files: list[set[bytes]] = field(default_factory=list)
    """The telling lines of each file that is secret throughout."""

    def add_staff_file(self, path: Path) -> None:
        lines = {line for line in _lines(path.read_bytes()) if not line.startswith((b"import ", b"from "))}
        self.staff_files.append({line for line in lines if len(line) >= _SHORTEST_CELL})

    def add(self, written: str, released: str) -> None:
        """Take note of a cell, as its author wrote it and as students get it."""
        lines = [line for line in written.split("\n") if not any(marker in line for marker in self.markers)]
        hidden = [_letters(line.encode()) for line in lines if line not in released]
        whole = _letters("".join(lines).encode())
        if any(hidden) and len(whole) >= _SHORTEST_CELL:
            self.cells.append(whole)
            self.passages.append([line for line in hidden if len(line) >= _SHORTEST_CELL])

    def are_copied_in(self, path: Path) -> bool:
        """Whether the file is a copy or an export of a source file. It may share code with a solution."""
        return self._is_copy(path, _content(path))

    def are_in(self, path: Path) -> bool:
        """Whether it is such a copy, or holds a whole answer cell, or most of what some cell hides."""
        content = _content(path)
        if self._is_copy(path, content):
            return True
        letters = _letters(content)
        if any(cell in letters for cell in self.cells):
            return True
        for passage in self.passages:
            found = sum(len(line) for line in passage if line in letters)
            if found >= max(_SHORTEST_PASSAGE, sum(map(len, passage)) / 2):
                return True
        return False

    def _is_copy(self, path: Path, content: bytes) -> bool:
        if self._is_marked(content) or self._is_named_as_export(path):
            return True
        lines = _lines(content)
        return any(2 * len(secret & lines) > len(secret) for secret in self.staff_files)

    def _is_marked(self, content: bytes) -> bool:
        text = content.replace(b"\0", b"")
        return any(re.search(_spaced(marker), text) for marker in self.markers)

    def _is_named_as_export(self, path: Path) -> bool:
        for notebook in self.notebooks:
            if path.parent == notebook.with_name(f"{notebook.stem}_files"):
                return True
            is_namesake = path.parent == notebook.parent and path.name.partition(".")[0] == notebook.stem
            if is_namesake and path.suffix in _UNREADABLE_EXPORTS:
                return True
        return False


def _lines(content: bytes) -> set[bytes]:
    return {line.strip() for line in content.replace(b"\0", b"").splitlines()}


def _spaced(marker: str) -> bytes:
    return rb"\W{1,6}".join(re.escape(word.encode()) for word in marker.split())


def _content(path: Path) -> bytes:
    """The start of a large file is enough to know an export by. Archives and Word files are looked into."""
    if unpack := _UNPACKERS.get(path.suffix.lower()):
        with suppress(OSError, EOFError, lzma.LZMAError, zlib.error), unpack(path) as packed:
            return bytes(packed.read(_MOST_BYTES))
    with path.open("rb") as file:
        content = file.read(_MOST_BYTES)
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            members = [member for member in archive.infolist() if member.file_size < _MOST_BYTES / 10]
            return b"".join(archive.read(member) for member in members[:200])
    except (zipfile.BadZipFile, RuntimeError, NotImplementedError):
        return content
