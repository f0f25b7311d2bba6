"""Decides when a child has had its time. It is charged for CPU, not for a busy machine."""

import os
import sys
import time
from contextlib import suppress
from typing import NamedTuple

TICK = 0.1
_WALL_FACTOR = 24  # the backstop
_FULL_PIPE = 32 * 1024  # bytes
_LONGEST_QUEUE = 1  # seconds. No system keeps a process that can run from its cores for longer.


class Usage(NamedTuple):
    cpu: float
    memory: int  # resident bytes
    is_running: bool | None  # or queuing for a core. Only Linux tells.


class Clock:
    def __init__(self, pid: int, limit: float, unreported: float) -> None:
        """`unreported` is how long the child may do the bench's work before it reports that."""
        self._pid = pid
        self._unreported = unreported
        self._limit = limit
        self._last_look = time.monotonic()
        self._wall = self._waiting = 0.0
        self._stalled = 0.0  # the seconds since its CPU time last grew
        self.is_starting = False  # Until it is ready, a child waits for the system.
        self.cpu = 0.0  # its seconds at the last look
        self.received = 0  # the bytes that the child has sent since the last look
        self.credit = 0.0  # the CPU seconds that went on the bench's own work
        self.memory = 0  # the most resident bytes at any look

    def excuse(self, seconds: float) -> None:
        """Do not charge this time: the judge was busy, and the child may have waited for it."""
        self._last_look += seconds

    def is_up(self) -> bool:
        now = time.monotonic()
        if now - self._last_look < TICK:
            return False
        # A long gap means that the judge itself was held up, by Ctrl-Z or by a laptop's lid.
        step, self._last_look = min(now - self._last_look, 2 * TICK), now
        self._wall += step
        look = usage_from_proc if sys.platform == "linux" else usage_from_psutil
        cpu, memory, is_running = look(self._pid) or Usage(self.cpu, 0, None)
        self._stalled = 0 if cpu > self.cpu or self.received else self._stalled + step
        is_waiting = self._stalled > _LONGEST_QUEUE if is_running is None else not is_running
        # A child that sends much may be waiting for the judge to empty the pipe.
        if is_waiting and not self.is_starting and self.received < _FULL_PIPE:
            self._waiting += max(0, step - (cpu - self.cpu))
        self.cpu, self.memory, self.received = max(self.cpu, cpu), max(self.memory, memory), 0
        busy = max(cpu, self._wall / _WALL_FACTOR) - self.credit - self._unreported
        return max(busy, self._waiting) > self._limit


def usage_from_psutil(pid: int) -> Usage | None:
    """On Windows, another language's interpreter is a child of the child, so those count too."""
    import psutil

    with suppress(psutil.Error, OSError):
        process = psutil.Process(pid)
        family = [process, *process.children()]
        if sys.platform == "win32":  # Wine knows only threads' times. The job has the final count.
            cpu = sum(it.user_time + it.system_time for one in family for it in one.threads())
        else:
            cpu = sum(sum(member.cpu_times()[:2]) for member in family)
        return Usage(cpu, max(member.memory_info().rss for member in family), None)
    return None


def usage_from_proc(pid: int) -> Usage | None:
    try:
        fields = _status(f"/proc/{pid}")
    except OSError:
        return None
    cpu = (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")
    memory = int(fields[21]) * os.sysconf("SC_PAGE_SIZE")
    return Usage(cpu, memory, fields[0] == b"R" or _has_running_thread(pid))


def _has_running_thread(pid: int) -> bool:
    try:
        tasks = f"/proc/{pid}/task"
        return any(_status(f"{tasks}/{thread}")[0] == b"R" for thread in os.listdir(tasks))
    except (OSError, IndexError):
        return True  # One has just ended, so it ran.


def _status(folder: str) -> list[bytes]:
    with open(f"{folder}/stat", "rb") as file:
        return file.read().rpartition(b")")[2].split()
