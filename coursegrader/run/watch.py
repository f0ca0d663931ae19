"""Watching what a student's processes use, from outside. They are one process group."""

import os
import time
from contextlib import suppress

import psutil

from coursegrader.run.limits import Limits, Reason
from coursegrader.run.scratch import Scratch

INTERVAL = 0.1
_BUSY_STATES = (psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP)
_IDLE_SHARE = 0.02
"""Processes that used less than this share of a core were asleep."""


class Watch:
    """Time counts while the processes compute or sleep, but not while they wait for a busy machine."""

    def __init__(self, leader: int, memory_at_start: int, scratch: Scratch, limits: Limits) -> None:
        self.leader = leader
        self.memory_at_start = memory_at_start
        self.scratch = scratch
        self.limits = limits
        self.last_look = time.monotonic()
        self.restart_clock()

    def restart_clock(self) -> None:
        self.cpu: dict[int, float] = {}
        self.computed = 0.0
        self.slept = 0.0

    @property
    def is_due(self) -> bool:
        return time.monotonic() - self.last_look >= INTERVAL

    def is_member(self, pid: int) -> bool:
        try:
            return pid > 0 and os.getpgid(pid) == self.leader
        except OSError:
            return False

    def look(self) -> Reason | None:
        """The limit that has been passed, if any."""
        members = [pid for pid in psutil.pids() if self.is_member(pid)]
        if len(members) - 1 > self.limits.processes:
            return Reason.PROCESSES
        cpu: dict[int, float] = {}
        memory = 0
        is_runnable = False
        for pid in members:
            with suppress(psutil.Error):
                process = psutil.Process(pid)
                times = process.cpu_times()
                cpu[pid] = times.user + times.system
                # macOS calls every process running, so there the clock alone tells sleep from waiting.
                is_runnable |= self.limits.fork and process.status() in _BUSY_STATES
                memory += self._memory(process)
        self._count_time(cpu, is_runnable)
        # Sleep is only sampled, so the two are not added.
        if max(self.computed, self.slept) > self.limits.seconds:
            return Reason.TIME
        if memory > self.limits.memory_mb * 2**20:
            return Reason.MEMORY
        if self.scratch.is_over_limit():
            return Reason.FILES
        return None

    def _memory(self, process: psutil.Process) -> int:
        if process.pid == self.leader:
            return int(process.memory_info().rss - self.memory_at_start)
        return int(process.memory_full_info().uss)  # Without what it shares with the process that forked it.

    def _count_time(self, cpu: dict[int, float], is_runnable: bool) -> None:
        now = time.monotonic()
        elapsed = min(now - self.last_look, 2 * INTERVAL)
        if self.cpu:
            used = sum(max(seconds - self.cpu.get(pid, 0), 0) for pid, seconds in cpu.items())
            self.computed += used
            if not is_runnable and (self.limits.fork or used < _IDLE_SHARE * elapsed):
                self.slept += elapsed
        self.cpu = cpu or self.cpu or {self.leader: 0}
        self.last_look = now
