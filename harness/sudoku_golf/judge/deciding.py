"""The one judge, behind every command and the test suite."""

from collections.abc import Generator, Sequence
from queue import SimpleQueue
from threading import Event, Thread

from ..base.machine import cores
from ..model.entry import Entry
from ..model.run import PROCESSES, Batch, Run
from ..model.verdict import Fault, Verdict
from ..process.sandbox import current_sandbox
from .attempt import Attempt, attempt
from .narrowing import narrow

Decision = tuple[Batch, Attempt]  # the first attempt that fails, or else the last


def judge(entry: Entry, run: Run, *, explain: bool = False) -> Verdict:
    """The entry's verdict. `explain` takes the time to narrow a fault down for a report."""
    return _verdict(entry, run, explain, spare_core=cores() > 1)


def judge_all(
    work: Sequence[tuple[Entry, Run]], *, explain: bool = False
) -> Generator[Verdict, None, None]:
    """Judge on all cores, and give the verdicts in order."""
    if len(work) < 2:
        yield from (judge(entry, run, explain=explain) for entry, run in work)
        return
    from concurrent.futures import ThreadPoolExecutor

    current_sandbox()  # Prepare it once, before the threads ask.
    pool, stop = ThreadPoolExecutor(cores()), Event()
    try:
        yield from pool.map(lambda job: _verdict(job[0], job[1], explain, stop=stop), work)
    finally:
        stop.set()
        pool.shutdown(cancel_futures=True)


def _verdict(
    entry: Entry, run: Run, explain: bool, spare_core: bool = False, stop: Event | None = None
) -> Verdict:
    sandbox = current_sandbox().name
    if entry.broken_rule:
        return Verdict(entry, run, sandbox, Fault("invalid", entry.broken_rule))
    assert entry.text is not None
    batch, result = (
        _side_by_side(entry.text, run) if spare_core else _in_turn(entry.text, run, stop)
    )
    fault = result.fault
    if fault and explain:
        fault = narrow(fault, entry.text, run, batch, result.may_use_sets, stop)
    return Verdict(entry, run, sandbox, fault)


def _in_turn(text: str, run: Run, stop: Event | None, skip: int = 0) -> Decision:
    for done, batch in enumerate(run.batches[skip:], skip + 1):
        result = attempt(text, run.hole, batch, run.time_limit, stop)
        if result.fault or (done >= PROCESSES and not result.may_use_sets):
            break
    return batch, result


def _side_by_side(text: str, run: Run) -> Decision:
    """The same decision as _in_turn, with a spare core for the batches after the first."""
    first = run.batches[0]
    later: SimpleQueue[Decision | BaseException] = SimpleQueue()
    needless = Event()

    def attempt_later_batches() -> None:
        try:
            later.put(_in_turn(text, run, needless, skip=1))
        except BaseException as error:
            later.put(error)

    thread = Thread(target=attempt_later_batches)
    thread.start()
    try:
        result = attempt(text, run.hole, first, run.time_limit, stop=None)
        decision = (first, result) if result.fault else later.get()
    finally:
        needless.set()
        thread.join()
    if isinstance(decision, BaseException):
        raise decision
    return decision
