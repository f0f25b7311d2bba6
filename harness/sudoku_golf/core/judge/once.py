"""Runs an entry on a single input, so that a golfer can see what it does."""

from typing import NamedTuple

from ..model.hole import LoadedCase
from ..model.outcome import Invalid, Outcome, Output, Returned, Summary
from ..model.verdict import Fault
from ..protocol import Runtime
from .batch import request_for
from .compare import decoded
from .plan import Batch, Job, for_entry


class SingleRun(NamedTuple):
    outcome: Outcome  # with its value decoded
    fault: Fault | None
    summary: Summary


async def run_once(
    job: Job, case: LoadedCase, runtime: Runtime, *, is_known: bool = True
) -> SingleRun:
    """Run one case of the job, under the hash seed and time limit that the judge would give it.

    If the answer is not known, only a missing result is a fault.
    """
    job = for_entry(job)
    if job.case_set.hole.rules.compare == "quine":
        [case] = job.case_set.cases
    case_set, answers = job.case_set, job.case_set.answers
    if rule := job.entry.broken_rule:
        outcome = Outcome(None, Invalid(rule, rule))
        return SingleRun(outcome, answers.fault(None, outcome), Summary())
    usual = next(batch for batch in case_set.batches if case in batch.cases)
    alone = Batch(usual.hash_seed, (case,), usual.seconds)
    *_, last, summary = await runtime.run(request_for(job, alone, detail=True))
    assert isinstance(last, Outcome)
    assert isinstance(summary, Summary)
    limit = answers.limit(case) if is_known else answers.runtime_limit
    result = decoded(last.result, case_set.hole, limit)
    if is_known:
        is_fine = answers.is_right(case, last.result)
    elif isinstance(result, Output):
        is_fine = bool(result.value) or not result.raised
    else:
        is_fine = isinstance(result, Returned)
    fault = None if is_fine else answers.fault(case if is_known else None, last)
    return SingleRun(last._replace(result=result), fault, summary)
