"""Put trim's search to a hole's judge."""

from collections.abc import Callable, Iterator, Sized
from random import Random

from ..judge.attempt import attempt
from ..judge.deciding import judge
from ..model.entry import Entry, with_newlines
from ..model.run import Batch
from ..model.verdict import Job

_SAMPLE = 150  # cases
_LEAST_SECONDS = 0.5


def trimmed(
    trial: Job, afresh: Job, watch: Callable[[Iterator[Entry]], Iterator[Entry]] = iter
) -> Entry:
    """The shortest version of a passing entry that is found. `watch` sees each step go by.

    It also passes `afresh`, whose cases played no part in finding it.
    """

    def passes(entry: Entry, on: Job = trial) -> bool:
        return judge(on._replace(entry=entry)).passed

    # A sample nearly always steers the search as the whole run would, in a fraction of the time.
    if not trial.run.hole.is_program:
        steps = list(watch(_search(trial, _passes_sample(trial))))
        if not steps or passes(steps[-1], afresh):
            return steps[-1] if steps else trial.entry
    steps = list(watch(_search(trial, passes)))
    return next((step for step in reversed(steps) if passes(step, afresh)), trial.entry)


def _passes_sample(trial: Job) -> Callable[[Entry], bool]:
    run, whole = trial.run, trial.run.batches[0]
    cases = Random(run.seed).sample(whole.cases, min(_SAMPLE, len(whole.cases)))
    seconds = max(_LEAST_SECONDS, 2 * whole.seconds * len(cases) / len(whole.cases))
    sample = Batch(whole.hash_seed, tuple(cases), min(seconds, whole.seconds))
    return lambda entry: not attempt(trial._replace(entry=entry), sample).fault


def _search(trial: Job, passes: Callable[[Entry], bool]) -> Iterator[Entry]:
    from .trim import shorten

    entry, hole = trial.entry, trial.run.hole
    firsts = [case.args[0] if case.args else None for case in trial.run.cases]
    lengths = {len(first) if isinstance(first, Sized) else -1 for first in firsts}

    def as_entry(text: str) -> Entry:
        return Entry.from_text(text, entry.path, hole.source)

    steps = shorten(
        with_newlines(entry.text or ""),
        lambda text: passes(as_entry(text)),
        function=None if hole.is_program else hole.function,
        is_def=hole.form == "def",
        lengths=lengths - {-1} if len(lengths) == 1 else (),
    )
    # The search counts UTF-8, in which an entry with a coding line is longer than its score.
    return (step for step in map(as_entry, steps) if (step.score or 0) < (entry.score or 0))
