"""The pictures that a text refers to, as data addresses, so that a page needs no other file."""

import base64
import posixpath
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import unquote

MOST_CHARACTERS = 30_000_000
ATTACHED = "attachment:"
SVG = "image/svg+xml"
KINDS = {
    ".png": "image/png",
    ".jpg": "image/jpeg",
    ".jpeg": "image/jpeg",
    ".gif": "image/gif",
    ".webp": "image/webp",
    ".bmp": "image/bmp",
    ".svg": SVG,
}
# A browser runs no script and fetches nothing for an SVG that is shown as a picture.
EMBEDDED = re.compile(rf"data:(?:{'|'.join(map(re.escape, KINDS.values()))});base64,[A-Za-z0-9+/=]*+")


@dataclass
class Pictures:
    """What is pasted into a cell, and the files beside its notebook."""

    attachments: Mapping[str, Any] = field(default_factory=dict)
    files: Mapping[str, bytes] = field(default_factory=dict)
    room: int = MOST_CHARACTERS
    """What may still be embedded. One large picture can be named any number of times."""

    def embedded(self, address: str) -> str:
        """The data address of a picture, or nothing if it is not here."""
        if self.room < 0:
            return ""
        if address.startswith(ATTACHED):
            name = address.removeprefix(ATTACHED)
            found = from_bundle(self.attachments.get(name) or self.attachments.get(unquote(name)))
        elif EMBEDDED.fullmatch(address):
            found = address
        else:
            found = self._from_file(address)
        self.room -= len(found)
        return found if self.room >= 0 else ""

    def _from_file(self, address: str) -> str:
        if address.lower().startswith(("http:", "https:")):
            return ""
        path = posixpath.normpath(unquote(address).replace("\\", "/"))
        kind = KINDS.get(posixpath.splitext(path)[1].lower())
        if path not in self.files:
            # An upload loses its folders, and the student's system may ignore case.
            wanted = posixpath.basename(path).lower()
            alike = [name for name in self.files if posixpath.basename(name).lower() == wanted]
            if len(alike) != 1:
                return ""
            path = alike[0]
        return _address(kind, self.files[path]) if kind else ""


def from_bundle(bundle: Any) -> str:
    """The picture in an attachment or an output, which nobody vouches for, or nothing."""
    if not isinstance(bundle, dict):
        return ""
    for kind in KINDS.values():
        if kind not in bundle:
            continue
        text = "".join(map(str, bundle[kind])) if isinstance(bundle[kind], list) else str(bundle[kind])
        if kind == SVG and "<" in text:
            return from_svg(text)
        address = f"data:{kind};base64,{''.join(text.split())}"
        if EMBEDDED.fullmatch(address):
            return address
    return ""


def from_svg(markup: str) -> str:
    if "xmlns=" not in markup:  # Within a page it needs none.
        markup = markup.replace("<svg", '<svg xmlns="http://www.w3.org/2000/svg"', 1)
    return _address(SVG, markup.encode(errors="replace"))


def _address(kind: str, content: bytes) -> str:
    return f"data:{kind};base64,{base64.b64encode(content).decode()}"
