"""Narrow a fault down: what it depends on, and the simplest input that still shows it."""

import time
from contextlib import suppress
from dataclasses import replace
from random import Random
from threading import Event

from ..base.errors import GolfError
from ..model.case import Args, Case
from ..model.fault import Fault
from ..model.run import Batch, hash_seeds
from ..model.verdict import Job
from .attempt import BatchResult, attempt
from .draws import shrink_draws

BUDGET = 5.0  # seconds
_OTHER_HASH_SEEDS = 8
_PROBE_SECONDS = 0.5


class _OutOfTime(Exception):
    pass


def narrow(trial: Job, failed: BatchResult, stop: Event | None) -> Fault | None:
    """The same kind of fault, on an input that shows it in a first call, if there is one."""
    hole, batch = trial.run.hole, failed.batch
    if failed.fault is None or failed.fault.case is None:
        return failed.fault
    fault, first_case = failed.fault, failed.fault.case
    deadline = time.monotonic() + BUDGET

    def require_time() -> None:
        if time.monotonic() > deadline:
            raise _OutOfTime

    def generate(rng: Random) -> Args:
        require_time()
        assert hole.generate
        return hole.generate(rng)

    def alone(
        case: Case, hash_seed: int = batch.hash_seed, seconds: float = batch.seconds
    ) -> Fault | None:
        require_time()
        return attempt(trial, Batch(hash_seed, (case,), seconds), stop).fault

    def shows_it(case: Case) -> bool:
        nonlocal fault
        found = alone(case)
        if found is None or found.case is None or _kind(found) != _kind(fault):
            return False
        fault = found
        return True

    def still_fails(args: Args) -> bool:
        try:
            case = hole.case(args)
        except GolfError:  # The hole has no answer there. That is not this entry's concern.
            return False
        return shows_it(case)

    if fault.status == "timeout":
        probe = hole.hooks.probe
        probed = alone(hole.case(probe), seconds=_PROBE_SECONDS) if probe else None
        return replace(fault, probed_type=probed.wrong_type if probed else None)

    with suppress(_OutOfTime):
        if fault.call and not shows_it(first_case):
            return replace(fault, depends_on="earlier calls")
        if hole.hooks.shrink:
            hole.hooks.shrink(first_case.args, still_fails)
        elif hole.generate and first_case.seed is not None:
            shrink_draws(generate, first_case.seed, still_fails)

        # The first hash seed has got every ordinary case right before another one counts.
        seeds = hash_seeds(trial.run.seed)
        passed_before = batch.hash_seed != seeds[0] and first_case.kind != "extra"
        if failed.may_use_sets or passed_before:
            assert fault.case
            if any(alone(fault.case, other) is None for other in seeds[:_OTHER_HASH_SEEDS]):
                return replace(fault, depends_on="hash seed")
        if passed_before and not hole.is_program:
            return replace(fault, depends_on="being first")
    return fault


def _kind(fault: Fault) -> tuple[str, str | None]:
    return fault.status, fault.raised.name if fault.raised else fault.wrong_type
