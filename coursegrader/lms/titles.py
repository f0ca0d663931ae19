"""Whether a title in a gradebook surely means one of the course's assignments."""

import re
from dataclasses import dataclass

from coursegrader.model.course import Course
from coursegrader.model.notebooks import read_cells, text_of

_SUBTITLE = re.compile(r":|\s[-–—]\s")


@dataclass
class Titles:
    """What an assignment is called."""

    name: str
    headings: list[str]
    """The first heading of each of its notebooks, such as "Homework 2: Sorting"."""
    chosen: str = ""
    """The instructor's word for its column, which overrules the others."""

    def mean(self, title: str) -> bool:
        """True of the name, or a heading with or without its subtitle. Any further word makes it another thing."""
        main, subtitle = _parts(title)
        if _same(title, self.name):
            return True
        for heading in self.headings:
            own_main, own_subtitle = _parts(heading)
            is_named = _same(main, self.name) or _abbreviates(main, own_main)
            if is_named and (not subtitle or _same(subtitle, own_subtitle)):
                return True
        return False


def titles_of(course: Course, assignment: str, chosen: str) -> Titles:
    headings = []
    notebooks = course.source_notebooks(assignment)
    for path in notebooks:
        cells = read_cells(path)
        prose = "\n".join(text_of(cell) for cell in cells if cell["cell_type"] == "markdown")
        heading = re.search(r"^# +(.+)", prose, re.MULTILINE)
        # One notebook's heading may be that of a part, such as "Problem 1", and so name another column.
        if heading and (len(notebooks) == 1 or _abbreviates(assignment, _parts(heading[1])[0])):
            headings.append(heading[1])
    return Titles(assignment, headings, chosen)


def _parts(title: str) -> tuple[str, str]:
    """The title proper, and any subtitle."""
    if sign := _SUBTITLE.search(title):
        return title[: sign.start()], title[sign.end() :]
    return title, ""


def _words(title: str) -> list[str]:
    """Words and numbers, each number closed by a full stop so that 1.1 is not 11."""
    words = re.findall(r"\d+|[^\W\d_]+", title.casefold())
    return [f"{int(word)}." if word.isdecimal() else word for word in words]


def _same(title: str, other: str) -> bool:
    return "".join(_words(title)) == "".join(_words(other))


def _abbreviates(short: str, title: str) -> bool:
    """Each word of the title stands whole or, in a numbered title, as its initial."""
    words = _words(title)
    is_numbered = any(not word.isalpha() for word in words)
    pattern = ""
    for word in words:
        if word.isalpha() and is_numbered:
            pattern += f"(?:{word}|{word[0]})"
        else:
            pattern += re.escape(word)
    return bool(words and re.fullmatch(pattern, "".join(_words(short))))
