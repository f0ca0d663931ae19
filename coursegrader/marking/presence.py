"""Which answer each marker has open. It is kept in files, since on a hub each marker has a server of their own."""

import time
from contextlib import suppress
from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta

from coursegrader.marking.question import Name
from coursegrader.model import stored
from coursegrader.model.course import Course

FORMAT = 1
_SECONDS_PRESENT = 20


@dataclass
class Visit:
    tab: Annotated[str, Meta(pattern=r"^[0-9a-f]{8,32}\Z")]
    marker: Name
    at: str


def others_present(course: Course, visit: Visit) -> list[Visit]:
    folder = course.state / "markers"
    others = []
    with suppress(OSError):  # This only steers markers apart. Saving is what keeps their marks safe.
        stored.save(folder / f"{visit.tab}.json", visit, FORMAT)
    for path in folder.glob("*.json"):
        with suppress(OSError, stored.Damaged):
            if time.time() - path.stat().st_mtime > _SECONDS_PRESENT:
                path.unlink()
            elif (other := stored.load(path, Visit, FORMAT)) and other.tab != visit.tab:
                others.append(other)
    return others
