"""Decides when a child has had its time. It is charged for CPU, not for a busy machine."""

import os
import time

TICK = 0.1
_WALL_FACTOR = 24  # the backstop, where the kernel says what the child is doing
_BLIND_WALL_FACTOR = 3  # and where it does not
_FULL_PIPE = 32 * 1024  # bytes


class Clock:
    def __init__(self, pid: int, limit: float, unreported: float) -> None:
        """`unreported` is how long the child may do the bench's work before it reports that."""
        self._pid = pid
        self._unreported = unreported
        self._limit = limit
        self._last_look = time.monotonic()
        self._wall = self._waiting = self._cpu = 0.0
        self.received = 0  # the bytes that the child has sent since the last look
        self.credit = 0.0  # the CPU seconds that went on the bench's own work
        self.memory = 0  # the resident bytes at the last look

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
        try:
            fields = _status(f"/proc/{self._pid}")
        except OSError:
            return self._wall - self.credit > _BLIND_WALL_FACTOR * self._limit
        self.memory = int(fields[21]) * os.sysconf("SC_PAGE_SIZE")
        cpu = (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")
        # A child that sends much may be waiting for the judge to empty the pipe.
        if fields[0] != b"R" and self.received < _FULL_PIPE and not self._has_running_thread():
            self._waiting += max(0, step - (cpu - self._cpu))
        self._cpu, self.received = cpu, 0
        busy = max(cpu, self._wall / _WALL_FACTOR) - self.credit - self._unreported
        return max(busy, self._waiting) > self._limit

    def _has_running_thread(self) -> bool:
        """Whether any is running, or queuing for a core."""
        try:
            tasks = f"/proc/{self._pid}/task"
            return any(_status(f"{tasks}/{thread}")[0] == b"R" for thread in os.listdir(tasks))
        except (OSError, IndexError):
            return True  # One has just ended, so it ran.


def _status(folder: str) -> list[bytes]:
    with open(f"{folder}/stat", "rb") as file:
        return file.read().rpartition(b")")[2].split()
