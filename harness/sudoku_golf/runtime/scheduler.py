"""Runs work on several cores, and gives the results in order."""

import os
from collections.abc import Callable, Iterator
from queue import SimpleQueue
from threading import Event, Thread
from typing import Any, Generic, Self, TypeVar

Result = TypeVar("Result")


def cores() -> int:
    """Return how many cores this process may use."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class Pool(Generic[Result]):
    """Runs up to `width` pieces of work at once. Leaving the `with` block sets `stop`.

    Unlike a ThreadPoolExecutor it has no queue, so large inputs never pile up in memory, and a
    thread that is stuck in a hole's own code cannot block Ctrl-C.
    """

    def __init__(self, width: int) -> None:
        self.stop = Event()
        self._width = width
        self._threads: dict[int, Thread] = {}
        self._done: SimpleQueue[tuple[int, Any, BaseException | None]] = SimpleQueue()
        self._ready: dict[int, tuple[Any, BaseException | None]] = {}
        self._added = self._given = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop.set()
        for thread in self._threads.values():
            thread.join(timeout=2)

    def start(self, work: Callable[[], Result]) -> None:
        """Start the work, and then wait until there is room for more."""
        thread = Thread(target=self._run, args=(self._added, work), daemon=True)
        try:
            thread.start()
        except RuntimeError:
            raise MemoryError from None  # There is no room for its stack.
        self._threads[self._added] = thread
        self._added += 1
        if len(self._threads) >= self._width:
            self._wait_for_one()

    def add(self, result: Result) -> None:
        """Give a result that is already known its place in the order."""
        self._ready[self._added] = result, None
        self._added += 1

    def results(self, *, wait: bool = False) -> Iterator[Result]:
        """Yield the next results that are ready, or with `wait` all that remain."""
        while self._given < self._added:
            if self._given in self._ready:
                result, error = self._ready.pop(self._given)
                self._given += 1
                if error:
                    raise error
                yield result
            elif wait:
                self._wait_for_one()
            else:
                return

    def _run(self, number: int, work: Callable[[], Result]) -> None:
        try:
            self._done.put((number, work(), None))
        except BaseException as error:
            self._done.put((number, None, error))

    def _wait_for_one(self) -> None:
        number, result, error = self._done.get()
        del self._threads[number]
        self._ready[number] = result, error
