"""A rubric: the items of a marking scheme, each of which keeps its identity when the scheme is edited."""

import re
from dataclasses import dataclass, field, replace
from difflib import SequenceMatcher

_ITEM = re.compile(
    r"""\ ?(?:[-*+]|\d+[.)])\s+ \**
    (?P<points>[-+−]?\d*[.,]?\d+) \s* (?:points?|pts?|marks?) \** \s* [:–—-] (?:\*\*(?=\s))? \s* (?P<words>\S.*)""",
    re.VERBOSE | re.IGNORECASE,
)
_CONTINUATION = re.compile(r"\s+(?![-*+]\s|\d+[.)]\s)\S")
_LEAST_LIKENESS = 0.6


@dataclass(frozen=True)
class Item:
    points: float
    words: str
    id: int = 0

    def line(self) -> str:
        unit = "point" if abs(self.points) == 1 else "points"
        return f"- {self.points:g} {unit}: {self.words}"


@dataclass
class Passage:
    """Some lines of a marking scheme: an item, or else text for markers."""

    lines: list[str]
    item: Item | None = None


def passages_of(scheme: list[str]) -> list[Passage]:
    passages: list[Passage] = []
    for line in scheme:
        last = passages[-1] if passages else None
        if match := _ITEM.fullmatch(line.rstrip()):
            points = float(match["points"].replace("−", "-").replace(",", "."))
            passages.append(Passage([line], Item(points, match["words"])))
        elif last and last.item and _CONTINUATION.match(line):
            last.lines.append(line)
            last.item = replace(last.item, words=f"{last.item.words} {line.strip()}")
        elif last and not last.item:
            last.lines.append(line)
        else:
            passages.append(Passage([line]))
    return passages


@dataclass
class Rubric:
    points: float = 0
    items: list[Item] = field(default_factory=list)
    lost: list[Item] = field(default_factory=list)
    """Items that have gone from the scheme. A mark that ticked one is not final until it is back or marked again."""
    deleted: list[Item] = field(default_factory=list)
    """Items that a marker chose to take out of every mark."""

    def score(self, ticked: list[int], adjustment: float) -> float:
        total = sum(item.points for item in (*self.items, *self.lost) if item.id in ticked) + adjustment
        return round(min(max(total, 0.0), self.points), 6)

    def has_lost(self, ticked: list[int]) -> bool:
        return any(item.id in ticked for item in self.lost)

    def following(self, points: float, written: list[Item], deleted: int | None = None) -> "Rubric":
        """The rubric of an edited scheme. `deleted` is an item that was taken out on purpose."""
        known = [*self.items, *self.lost, *self.deleted]
        identifiers = self._recognise(written, [item for item in known if item.id != deleted])
        newest = max((item.id for item in known), default=0)
        items = []
        for position, item in enumerate(written):
            if position not in identifiers:
                newest += 1
            items.append(replace(item, id=identifiers.get(position, newest)))
        gone = sorted((item for item in known if item.id not in identifiers.values()), key=lambda item: item.id)
        on_purpose = [item for item in gone if item.id == deleted or item in self.deleted]
        return Rubric(points, items, [item for item in gone if item not in on_purpose], on_purpose)

    def _recognise(self, written: list[Item], known: list[Item]) -> dict[int, int]:
        """The id of each written item that has the same words as a known one, or nearly, or has taken its place."""
        likenesses = []
        for position, new in enumerate(written):
            for rank, old in enumerate(known):
                likeness = SequenceMatcher(None, old.words.split(), new.words.split()).ratio()
                if old.words == new.words or (likeness >= _LEAST_LIKENESS and old in self.items):
                    likenesses.append((-likeness, rank, position, old.id))
        identifiers: dict[int, int] = {}
        for _, _, position, identifier in sorted(likenesses):
            if position not in identifiers and identifier not in identifiers.values():
                identifiers[position] = identifier
        if len(written) == len(self.items):
            for position, old in enumerate(self.items):
                if position not in identifiers and old.id not in identifiers.values():
                    identifiers[position] = old.id
        return identifiers
