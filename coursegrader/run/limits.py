"""The limits on student code, and what a student is told on passing one."""

import os
from dataclasses import dataclass
from enum import StrEnum

LOWEST_PRIORITY = 19


class Reason(StrEnum):
    """Why code was stopped."""

    TIME = "time"
    MEMORY = "memory"
    FILES = "files"
    OUTPUT = "output"
    PROCESSES = "processes"
    CRASH = "crash"


class Stopped(Exception):
    """The process passed a limit or died, in the given statement of its cell."""

    def __init__(self, reason: Reason, statement: int) -> None:
        self.reason = reason
        self.statement = statement


@dataclass(frozen=True)
class Limits:
    confine: bool
    fork: bool
    seconds: float
    memory_mb: int
    files_mb: int
    files: int
    output_mb: int
    processes: int

    def explain(self, reason: Reason) -> str:
        return {
            Reason.TIME: f"ran for more than {self.seconds:g} seconds. Look for a loop that never ends.",
            Reason.MEMORY: (
                f"needed more than {self.memory_mb:,} MB of memory. Look for a list or array that keeps growing."
            ),
            Reason.FILES: f"wrote more than {self.files_mb} MB or {self.files:,} files, or held too many open.",
            Reason.OUTPUT: f"printed more than {self.output_mb} MB. Look for a `print` in a loop that never ends.",
            Reason.PROCESSES: f"started more than {self.processes} processes.",
            Reason.CRASH: "crashed or ended Python itself.",
        }[reason]


def cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
