"""A student's text as a row of tokens, in which a copy looks like its original."""

import builtins
import keyword
import re
from dataclasses import dataclass
from functools import cached_property

MOST_CHARACTERS = 20_000
WORDS_IN_A_RUN = 4
CODE_TOKENS_IN_A_RUN = 10

_WORD = re.compile(r"[\u3040-\u30ff\u3400-\u9fff]|[^\s!-/:-@\[-`{-~‘’“”–—]+")
_PICTURE = re.compile(r"data:[\w/+.-]+;base64,[\w+/=]*")
_CODE = re.compile(
    r"""(?P<remark>\#.*|"{3}[\s\S]*?(?:"{3}|\Z)|'{3}[\s\S]*?(?:'{3}|\Z))"""
    r"""|"[^"\n]*"|'[^'\n]*'|\.\w+|(?P<name>[^\W\d]\w*)|\w+|\S"""
)
_FIXED_NAMES = {*keyword.kwlist, *dir(builtins)}

Run = tuple[str, ...]


@dataclass
class Passage:
    tokens: list[str]
    spans: list[tuple[int, int]]
    """Where each token stands in the text."""
    run_length: int

    @cached_property
    def runs(self) -> list[Run]:
        starts = range(len(self.tokens) - self.run_length + 1)
        return [tuple(self.tokens[start : start + self.run_length]) for start in starts]

    def covered(self, runs: set[Run]) -> list[tuple[int, int]]:
        """The spans of the tokens that lie in any of these runs."""
        places: set[int] = set()
        for start, run in enumerate(self.runs):
            if run in runs:
                places.update(range(start, start + self.run_length))
        return [self.spans[place] for place in sorted(places)]


def readable(text: str) -> str:
    """The part of an answer that is compared and shown."""
    return _PICTURE.sub("", text)[:MOST_CHARACTERS]


def words(text: str) -> Passage:
    return _words(list(_WORD.finditer(text)))


def remarks(source: str) -> Passage:
    """The words of the comments and docstrings."""
    found: list[re.Match[str]] = []
    for token in _CODE.finditer(source):
        if token["remark"]:
            found += _WORD.finditer(source, *token.span())
    return _words(found)


def code(source: str) -> Passage:
    """Layout and comments are left out, and all variables have one name."""
    passage = Passage([], [], CODE_TOKENS_IN_A_RUN)
    for token in _CODE.finditer(source):
        if not token["remark"]:
            is_variable = token["name"] and token["name"] not in _FIXED_NAMES
            passage.tokens.append("name" if is_variable else token[0])
            passage.spans.append(token.span())
    return passage


def _words(found: list[re.Match[str]]) -> Passage:
    return Passage([word[0].casefold() for word in found], [word.span() for word in found], WORDS_IN_A_RUN)
