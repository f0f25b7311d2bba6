"""Runs the judge's work on several cores. Entries and their batches share one set of threads."""

import os
from collections.abc import Callable, Coroutine, Generator, Iterable, Iterator
from contextvars import ContextVar
from queue import SimpleQueue
from threading import Event, Semaphore, Thread
from typing import Any, TypeVar

Result = TypeVar("Result")


def cores() -> int:
    """Return how many cores this process may use."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


# Each call to `in_order` has one thread, in place of its waiting caller, and borrows more from
# here. One more thread than there are cores fills the gaps in which an entry waits for the judge.
_spare_threads = Semaphore(max(2, cores()))
# One event for each call to `in_order` that this thread works for, directly or not.
_cancellations: ContextVar[tuple[Event, ...]] = ContextVar("cancellations", default=())


def is_cancelled() -> bool:
    """Return true if nobody waits for this thread's result. Ctrl-C reaches only the main one."""
    return any(event.is_set() for event in _cancellations.get())


def in_order(work: Iterable[Callable[[], Result]]) -> Generator[Result, None, None]:
    """Do the work in parallel, and yield the results in order. Closing this cancels the rest.

    A piece of work may call this function too. Unlike a ThreadPoolExecutor it has no queue, so
    large inputs never pile up, and a thread that is stuck in a hole's code cannot block Ctrl-C.
    """
    cancellations = (*_cancellations.get(), Event())
    done: SimpleQueue[tuple[int, Any, BaseException | None]] = SimpleQueue()
    running: dict[int, Thread] = {}
    finished: dict[int, tuple[Any, BaseException | None]] = {}
    borrowed = yielded = 0

    def do(number: int, piece: Callable[[], Result]) -> None:
        _cancellations.set(cancellations)
        try:
            done.put((number, piece(), None))
        except BaseException as error:
            done.put((number, None, error))

    def wait_for_one() -> Iterator[Result]:
        nonlocal yielded
        number, result, error = done.get()
        del running[number]
        finished[number] = result, error
        while yielded in finished:
            result, error = finished.pop(yielded)
            yielded += 1
            if error:
                raise error
            yield result

    try:
        for number, piece in enumerate(work):
            if len(running) > borrowed and _spare_threads.acquire(blocking=False):
                borrowed += 1
            elif len(running) > borrowed:
                yield from wait_for_one()
            thread = Thread(target=do, args=(number, piece), daemon=True)
            try:
                thread.start()
            except RuntimeError:
                raise MemoryError from None  # There is no room for its stack.
            running[number] = thread
        while running:
            yield from wait_for_one()
            if borrowed:
                borrowed -= 1
                _spare_threads.release()
    finally:
        cancellations[-1].set()
        for thread in running.values():
            thread.join(timeout=2)
        for _ in range(borrowed):
            _spare_threads.release()


def finish(work: Coroutine[Any, Any, Result]) -> Result:
    """Return the result of one of the judge's coroutines. Here they block, and need no loop."""
    try:
        work.send(None)
    except StopIteration as end:
        return end.value  # type: ignore[no-any-return]
    raise RuntimeError("the judge waited for an event loop")
