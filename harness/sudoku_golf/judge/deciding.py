"""The one judge, behind every command and the test suite."""

from collections.abc import Generator, Iterable
from contextlib import closing
from itertools import chain, islice
from threading import Event

from ..base.machine import cores
from ..base.parallel import in_order
from ..model.fault import Fault
from ..model.run import HASH_SEEDS, Batch
from ..model.verdict import Job, Verdict
from ..runtime.sandbox import current_sandbox
from .attempt import BatchResult, attempt
from .shrink import narrow


def judge(trial: Job, *, explain: bool = False, stop: Event | None = None) -> Verdict:
    """The entry's verdict. `explain` takes the time to narrow a fault down for a report.

    With `stop`, this is one of many trials under way, and it keeps to one core.
    """
    sandbox = current_sandbox(trial.python).name
    if trial.entry.broken_rule:
        return Verdict.of(trial, sandbox, Fault("invalid", trial.entry.broken_rule))
    decisive = _first_failure(trial, trial.run.batches, stop)
    if not decisive.fault and decisive.may_use_sets:
        decisive = _first_failure(trial, trial.run.batches_for_sets, stop)
    fault = narrow(trial, decisive, stop) if explain else decisive.fault
    return Verdict.of(trial, sandbox, fault)


def judge_all(trials: Iterable[Job], *, explain: bool = False) -> Generator[Verdict, None, None]:
    """Judge on all cores, and give the verdicts in order."""
    waiting = iter(trials)
    first = list(islice(waiting, 2))
    if len(first) < 2:
        yield from (judge(trial, explain=explain) for trial in first)
        return
    # One more than there are cores fills the gaps in which a child waits for the judge.
    yield from in_order(
        lambda trial, stop: judge(trial, explain=explain, stop=stop),
        chain(first, waiting),
        cores() + 1,
    )


def _first_failure(trial: Job, batches: list[Batch], stop: Event | None) -> BatchResult:
    """The first attempt that fails, or else the last. It is the same on any number of cores."""
    if stop:
        attempts = (attempt(trial, batch, stop) for batch in batches)
    else:
        width = max(HASH_SEEDS, cores())
        attempts = in_order(lambda batch, stop: attempt(trial, batch, stop), batches, width)
    with closing(attempts):
        for result in attempts:
            if result.fault:
                break
    return result
