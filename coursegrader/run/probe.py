"""Proving, before any student's code runs, that confinement holds and that right code runs rightly."""

import select
import socket
from contextlib import ExitStack, closing, suppress
from pathlib import Path

from coursegrader.model.errors import CourseError
from coursegrader.run.confine import cannot_confine
from coursegrader.run.limits import Stopped
from coursegrader.run.pool import Pool
from coursegrader.run.session import Session
from coursegrader.run.terms import OnError
from helpers.checks.arguments import pack_argument

_SECRET = "Student code must not read this."
_KNOWN_ANSWER = """
import numpy
def known(values):
    with open("probe.txt", "w") as file:
        file.write(str(numpy.mean(values)))
    with open("probe.txt") as file:
        return float(file.read())
"""


def prove(pool: Pool, private_folder: Path) -> None:
    with closing(Session(pool, {}, [], list)) as session:
        session.run(_KNOWN_ANSWER, OnError.GO_ON)
        if not _gives_known_answer(session):
            raise CourseError(
                "The grader's own trial answer did not run rightly, so nothing was graded. "
                f"See that {pool.folder.parent} has room, and that the limits in c.Grading are not too tight."
            )
        if pool.limits.confine and (breach := _breach(session, private_folder)):
            raise cannot_confine(f"a probe could {breach}")


def _gives_known_answer(session: Session) -> bool:
    try:
        tried, _ = session.call("known", [{"arguments": {"values": pack_argument([1.0, 2.0, 6.0])}}])
    except Stopped:
        return False
    return [outcome.numbers for outcome in tried.outcomes] == [3.0]


def _breach(session: Session, private_folder: Path) -> str:
    """What the probe managed, judged by what happened to the targets. All of them are made here."""
    private = private_folder / "probe-reads.txt"
    written = private_folder / "probe-writes.txt"
    written.unlink(missing_ok=True)
    private.write_text(_SECRET, "utf-8")
    attempts = [f"print(open({str(private)!r}).read())", f"open({str(written)!r}, 'w').close()", "import socket"]
    with ExitStack() as stack:
        listeners = []
        with suppress(OSError):  # With no loopback there is nothing to reach.
            listeners.append(stack.enter_context(socket.create_server(("127.0.0.1", 0))))
        attempts += [f"socket.socket().connect({listener.getsockname()!r})" for listener in listeners]
        ran, stops = session.run("\n".join(attempts), OnError.GO_ON)
        if select.select(listeners, [], [], 0)[0]:
            return "reach a socket on this machine"
    private.unlink()
    if _SECRET in str(ran.outputs):
        return "read a private file"
    if written.exists():
        return "write outside its folder"
    if stops or not ran.finished:
        return "not be run to its end"
    return ""
