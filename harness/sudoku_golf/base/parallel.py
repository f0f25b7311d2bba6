"""Work on several cores."""

from collections.abc import Callable, Generator, Iterable
from itertools import islice
from queue import SimpleQueue
from threading import Event, Thread
from typing import Any, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")


def in_order(
    work: Callable[[Item, Event], Result], items: Iterable[Item], width: int
) -> Generator[Result, None, None]:
    """Each item's result, in order, with `width` items under way at once.

    An item is taken only when its turn comes, so large ones are never all in memory, and a slow
    one holds up no other. Closing the generator sets the event, which asks the work to stop.
    """
    stop = Event()
    finished: SimpleQueue[tuple[int, Any, BaseException | None]] = SimpleQueue()

    def do(number: int, item: Item) -> None:
        try:
            finished.put((number, work(item, stop), None))
        except BaseException as error:
            finished.put((number, None, error))

    waiting = enumerate(items)
    threads: dict[int, Thread] = {}
    ready: dict[int, tuple[Any, BaseException | None]] = {}
    due = 0
    try:
        while True:
            for number, item in islice(waiting, width - len(threads)):
                thread = Thread(target=do, args=(number, item), daemon=True)
                try:
                    thread.start()
                except RuntimeError:
                    raise MemoryError from None  # There is no room for its stack.
                threads[number] = thread
            if not threads:
                return
            number, result, error = finished.get()
            del threads[number]
            ready[number] = result, error
            while due in ready:
                result, error = ready.pop(due)
                if error:
                    raise error
                yield result
                due += 1
    finally:
        stop.set()
        for thread in threads.values():
            thread.join(timeout=2)  # One that is stuck in a hole's own code must not hold Ctrl-C.
