"""The log of what was mended in one notebook."""

from collections import defaultdict

from coursegrader.model.slot import Slot


class Repairs:
    """What was mended, as one sentence for each kind of damage."""

    def __init__(self) -> None:
        self.slots: dict[str, list[str]] = defaultdict(list)

    def note(self, mended: str, slot: Slot | None) -> None:
        self.slots[mended].append(slot.name if slot else "a cell of the student's own")

    def sentences(self) -> list[str]:
        return [
            f"{mended}: {', '.join(names[:4])}{f' and {len(names) - 4} more' if len(names) > 4 else ''}."
            for mended, names in ((mended, list(dict.fromkeys(names))) for mended, names in self.slots.items())
        ]
