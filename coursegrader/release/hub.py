"""What JupyterHub starts for each user, under their own account: JupyterLab on their own course folder."""

import argparse
import sys
from contextlib import suppress
from pathlib import Path

from coursegrader.model.stored import copy_file
from coursegrader.release.shipped import files_in
from coursegrader.release.syncing import sync
from helpers import editions
from helpers.lab import open_lab, page_of

# Over TCP, any account on the machine could listen to what a kernel runs and prints.
_PRIVATE_KERNELS = "--KernelManager.transport=ipc"


def take_handout(published: Path, folder: Path) -> None:
    """Bring a student's folder up to date with the published handout. What they worked in or fetched stays."""
    handed_before = {}
    with suppress(OSError, ValueError, KeyError):
        handed_before = editions.describe(folder)["files"]
    files = files_in(published, list(editions.describe(published)["files"]))
    sync(folder, handed_before, files, restore=True)
    copy_file(published / editions.DESCRIPTION, folder / editions.DESCRIPTION)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("published", type=Path, help="the handout that all can read, whose owner is the instructor")
    parser.add_argument("folder", type=Path, help="the user's course folder, from their home")
    arguments, options = parser.parse_known_args()
    published, folder = arguments.published, Path.home() / arguments.folder
    is_staff = published.stat().st_uid == Path.home().stat().st_uid
    if not is_staff:
        try:
            take_handout(published, folder)
        except OSError as error:  # A student with a full disk needs their server to make room.
            print(f"{folder} was not brought up to date: {error}", file=sys.stderr)
    handout = editions.describe(published)
    page = page_of(handout["start_page"])
    options = [_PRIVATE_KERNELS, f"--ServerApp.default_url={page}", *options]
    return open_lab(folder, page, handout["exchange"], options, is_staff, on_hub=True)


if __name__ == "__main__":
    sys.exit(main())
