"""Recognising a file that holds what students must not see, whatever it has been converted to."""

import io
import re
import zipfile
from dataclasses import dataclass, field
from pathlib import Path

_MARKUP = re.compile(rb"</?span[^>]*>|&#?\w+;|\\[nrt]|\W")
_SHORTEST_CELL = 20
_SHORTEST_PASSAGE = 60
_MOST_BYTES = 50_000_000
_UNREADABLE_EXPORTS = (".pdf", ".gz", ".tgz", ".bz2", ".xz", ".7z")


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

    def add(self, written: str, released: str) -> None:
        """Take note of a cell, as its author wrote it and as students get it."""
        lines = [line for line in written.split("\n") if not any(marker in line for marker in self.markers)]
        hidden = [_letters(line.encode()) for line in lines if line not in released]
        whole = _letters("".join(lines).encode())
        if any(hidden) and len(whole) >= _SHORTEST_CELL:
            self.cells.append(whole)
            self.passages.append([line for line in hidden if len(line) >= _SHORTEST_CELL])

    def are_copied_in(self, path: Path) -> bool:
        """Whether the file is a copy or an export of a source notebook. It may share code with a solution."""
        return self._is_marked(_content(path)) or self._is_named_as_export(path)

    def are_in(self, path: Path) -> bool:
        """Whether it is such a copy, or holds a whole answer cell, or most of what some cell hides."""
        content = _content(path)
        if self._is_marked(content) or self._is_named_as_export(path):
            return True
        letters = _letters(content)
        if any(cell in letters for cell in self.cells):
            return True
        for passage in self.passages:
            found = sum(len(line) for line in passage if line in letters)
            if found >= max(_SHORTEST_PASSAGE, sum(map(len, passage)) / 2):
                return True
        return False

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


def _spaced(marker: str) -> bytes:
    return rb"\W{1,6}".join(re.escape(word.encode()) for word in marker.split())


def _content(path: Path) -> bytes:
    """The start of a large file is enough to know an export by. Zips, and so Word files, are looked into."""
    with path.open("rb") as file:
        content = file.read(_MOST_BYTES)
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            members = [member for member in archive.infolist() if member.file_size < _MOST_BYTES / 10]
            return b"".join(archive.read(member) for member in members[:200])
    except (zipfile.BadZipFile, RuntimeError, NotImplementedError):
        return content
