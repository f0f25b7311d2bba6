"""The one judge, behind every command and the test suite."""

from collections.abc import Generator, Sequence

from .attempt import attempt
from .entry import Entry
from .machine import cores
from .run import PROCESSES, Run
from .runner import interrupted
from .sandbox import current_sandbox
from .shrink import narrow
from .verdict import Fault, Verdict


def judge(entry: Entry, run: Run, *, explain: bool = False) -> Verdict:
    """The entry's verdict. `explain` takes the time to narrow a fault down for a report."""
    return Verdict(entry, run, current_sandbox().name, _first_fault(entry, run, explain))


def judge_all(
    work: Sequence[tuple[Entry, Run]], *, explain: bool = False
) -> Generator[Verdict, None, None]:
    """Judge on all cores, and give the verdicts in order."""
    if len(work) < 2:
        yield from (judge(entry, run, explain=explain) for entry, run in work)
        return
    from concurrent.futures import ThreadPoolExecutor

    current_sandbox()  # Prepare it once, before the threads ask.
    pool = ThreadPoolExecutor(cores())
    try:
        yield from pool.map(lambda job: judge(*job, explain=explain), work)
    finally:
        interrupted.set()
        pool.shutdown(cancel_futures=True)
        interrupted.clear()


def _first_fault(entry: Entry, run: Run, explain: bool) -> Fault | None:
    if entry.broken_rule:
        return Fault("invalid", entry.broken_rule)
    assert entry.text is not None
    for done, batch in enumerate(run.batches, 1):
        result = attempt(entry.text, run.hole, batch, run.time_limit)
        if result.fault and explain:
            return narrow(result.fault, entry.text, run, batch, result.may_use_sets)
        if result.fault or (done >= PROCESSES and not result.may_use_sets):
            return result.fault
    return None
