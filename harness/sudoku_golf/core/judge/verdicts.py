"""Reaches a verdict on one entry. Every command and the pytest plugin use this judge."""

from collections.abc import Generator
from contextlib import closing
from dataclasses import replace
from functools import partial
from threading import Event

from ...runtime import sandbox_name
from ...runtime.scheduler import Pool, cores
from ..model.hole import LoadedCase
from ..model.outcome import Invalid, Outcome
from ..model.verdict import Fault, Tally, Verdict
from .batch import BatchResult, run_batch
from .plan import HASH_SEEDS, Batch, CaseSet, Job, for_entry
from .shrink import investigate

_LONGEST_COUNT = 2  # times the hole's limit


def judge(job: Job, *, explain: bool = False, stop: Event | None = None) -> Verdict:
    """Return the entry's verdict. With `explain`, also count the failures and shrink the first.

    Pass `stop` when many jobs run at once. This one then keeps to one core, and ends if it is set.
    """
    if job.entry.is_sealed:
        return verdict_for(job, None, Tally())
    job = for_entry(job)
    case_set = job.case_set
    if rule := job.entry.broken_rule:
        outcome = Outcome(None, Invalid(rule, rule))
        return verdict_for(job, Fault("invalid", rule, rule, outcome, None), Tally())
    results = _run_batches(job, case_set.batches, explain, stop)
    signs = results[0].summary.signs | ({"sets"} if case_set.has_sets else set())
    if "sets" in signs and not any(result.fault for result in results):
        results += _run_batches(job, case_set.batches_for_sets, explain, stop)
    if "chance" in signs and not any(result.fault for result in results):
        results += _run_batches(job, case_set.batches_for_chance, explain, stop)
    failure = next((result for result in results if result.fault), None)
    fault = failure and (investigate(job, failure, signs, stop) if explain else failure.fault)
    return verdict_for(job, fault, _tally(case_set, results, signs))


def verdict_for(job: Job, fault: Fault | None, tally: Tally) -> Verdict:
    entry, case_set, python = job
    python = python if entry.language.is_python else python._replace(option=None)
    size, sandbox = len(case_set.cases), sandbox_name(entry, python)
    return Verdict(
        entry,
        case_set.hole,
        case_set.seed,
        size,
        case_set.count,
        python,
        sandbox,
        fault,
        tally,
        case_set.warning,
    )


def _run_batches(
    job: Job, batches: list[Batch], count: bool, stop: Event | None
) -> list[BatchResult]:
    """Run the batches up to the first that fails or, with `count`, the first that is cut short.

    The results are the same on any number of cores.
    """
    if stop:
        stream = (run_batch(job, batch, stop, count=count) for batch in batches)
    else:
        stream = _on_all_cores(job, batches, count)
    results, longest = [], _LONGEST_COUNT * job.case_set.hole.rules.seconds
    with closing(stream):
        for result in stream:
            results.append(result)
            if result.was_cut_short or (result.fault and not count):
                return results
            if result.fault and any(batch.seconds > longest for batch in batches[len(results) :]):
                break
    # The verdict is known, and the rest only adds to the count. It is not worth a long wait.
    rest = [replace(it, seconds=min(it.seconds, longest)) for it in batches[len(results) :]]
    counted = _run_batches(job, rest, count, stop) if rest else []
    return results + [_without_timeout(it) for it in counted]


def _without_timeout(result: BatchResult) -> BatchResult:
    """Leave out the case that was under way when a shortened limit ran out."""
    last = result.batch.cases[result.answered - 1 :][:1]
    if result.summary.seconds < result.batch.seconds or tuple(result.failed[-1:]) != last:
        return result
    return result._replace(answered=result.answered - 1, failed=result.failed[:-1])


def _on_all_cores(
    job: Job, batches: list[Batch], count: bool
) -> Generator[BatchResult, None, None]:
    with Pool[BatchResult](max(HASH_SEEDS, cores())) as pool:
        for batch in batches:
            pool.start(partial(run_batch, job, batch, pool.stop, count=count))
            yield from pool.results()
        yield from pool.results(wait=True)


def _tally(case_set: CaseSet, results: list[BatchResult], signs: frozenset[str]) -> Tally:
    failed = {case for result in results for case in result.failed}
    answered = set[LoadedCase]().union(*(it.batch.cases[: it.answered] for it in results))
    # A batch with more work has a longer limit, so its time is scaled to the hole's own.
    share = max(result.summary.seconds / result.batch.seconds for result in results)
    return Tally(
        passed=len(answered) - len(failed),
        failed=tuple(sorted(case_set.numbers[case] for case in failed)),
        seconds=share * case_set.hole.rules.seconds,
        signs=signs,
    )
