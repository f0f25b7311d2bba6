"""Runs an entry on one batch of cases, and compares each outcome as it arrives."""

from contextlib import closing
from typing import NamedTuple

from ..model.hole import LoadedCase
from ..model.outcome import Exited, Summary, TimedOut
from ..model.verdict import Fault
from ..protocol import Request, Runtime
from .plan import Batch, Job


class BatchResult(NamedTuple):
    batch: Batch
    fault: Fault | None  # the first one
    answered: int  # how many of the cases have an outcome
    failed: list[LoadedCase]
    was_cut_short: bool  # by a timeout, a crash, or a failure to load
    summary: Summary


def request_for(job: Job, batch: Batch, detail: bool) -> Request:
    """Return what the runtime is told: the batch's inputs, and no expected result."""
    entry, case_set, python = job
    return Request(
        entry,
        python,
        case_set.hole.rules,
        batch.inputs,
        case_set.arity,
        batch.hash_seed,
        batch.seconds,
        case_set.answers.runtime_limit,
        wants_traits=detail or batch is case_set.batches[0],
        wants_detail=detail,
        clock_ahead=batch.clock_ahead,
    )


async def run_batch(
    job: Job, batch: Batch, runtime: Runtime, *, count: bool = False, detail: bool = False
) -> BatchResult:
    """Stop at the first failure or, with `count`, go on to find all that fail."""
    answers, cases = job.case_set.answers, batch.cases
    fault, answered, failed, was_cut_short = None, 0, [], False
    summary = Summary()
    with closing(await runtime.run(request_for(job, batch, detail))) as stream:
        for outcome in stream:
            if isinstance(outcome, Summary):
                summary = outcome
                continue
            case = None if outcome.call is None else cases[outcome.call]
            if case:
                answered += 1
                if answers.is_right(case, outcome.result):
                    continue
                failed.append(case)
            fault = fault or answers.fault(case, outcome)
            was_cut_short = not case or isinstance(outcome.result, TimedOut | Exited)
            if not count:
                break
    return BatchResult(batch, fault, answered, failed, was_cut_short, summary)
