"""The log of what was mended in one notebook."""

from collections import defaultdict

from coursegrader.model.slot import Slot

_MOST_NAMED = 4


class Repairs:
    """What was mended, as one sentence for each kind of damage."""

    def __init__(self) -> None:
        self.slots: dict[str, list[str]] = defaultdict(list)

    def note(self, mended: str, slot: Slot | None) -> None:
        self.slots[mended].append(slot.name if slot else "a cell of the student's own")

    def sentences(self) -> list[str]:
        sentences = []
        for mended, repeated in self.slots.items():
            names = list(dict.fromkeys(repeated))
            listed = ", ".join(names[:_MOST_NAMED])
            if len(names) > _MOST_NAMED:
                listed += f" and {len(names) - _MOST_NAMED} more"
            sentences.append(f"{mended}: {listed}.")
        return sentences
