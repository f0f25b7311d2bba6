"""Plans a run: the cases and hash seeds that one seed stands for, and the batches they go in."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import cycle, islice
from random import Random, SystemRandom
from typing import NamedTuple

from ..base.errors import GolfError
from ..model.entry import Entry
from ..model.hole import LoadedCase, LoadedHole
from ..model.python import OWN_PYTHON, Python
from ..runtime import Inputs
from .compare import Answers

# Two strings in a set come out in the lucky order every other time. Twenty hash seeds leave an
# entry that counts on it one chance in a million. An entry with no sign of a set gets three.
HASH_SEEDS = 3
HASH_SEEDS_FOR_SETS = 20
_SAMPLE = 24
_SAMPLE_OF_FIXED = 4


@dataclass(frozen=True, eq=False)
class Batch:
    """The cases that one process gets."""

    hash_seed: int
    cases: tuple[LoadedCase, ...]
    seconds: float

    @cached_property
    def inputs(self) -> Inputs:
        return Inputs([case.args for case in self.cases])


@dataclass(frozen=True, eq=False)
class CaseSet:
    """The cases of one run. It is made once, and serves every entry of the hole."""

    hole: LoadedHole
    seed: int
    cases: tuple[LoadedCase, ...]
    count: int | None = None  # the number of cases that was asked for, if any

    @cached_property
    def answers(self) -> Answers:
        return Answers(self.hole, self.cases)

    @cached_property
    def numbers(self) -> dict[LoadedCase, int]:
        return {case: number for number, case in enumerate(self.cases, 1)}

    def case(self, number: int) -> LoadedCase:
        """Return the case with this number. Raises GolfError if there is none."""
        if not 1 <= number <= len(self.cases):
            name, last = self.hole.name, len(self.cases)
            raise GolfError(f"the {name} hole has no case {number}; choose from 1 to {last}")
        return self.cases[number - 1]

    @cached_property
    def batches(self) -> list[Batch]:
        """The batches for every entry: all the ordinary cases, then two halves of the extra ones.

        So the time limit covers all the ordinary cases with the entry's set-up counted once, and
        a fault that takes a thousand calls to build up still shows. Each half starts with a sample
        of the ordinary cases, so that they meet another hash seed and another first call.
        """
        first, *others = hash_seeds(self.seed)[:HASH_SEEDS]
        extra = [case for case in self.cases if case.kind == "extra"]
        batches = self._batches(first, self._ordinary)
        for at, hash_seed in enumerate(others):
            batches += self._batches(hash_seed, self._samples[at] + extra[at :: len(others)])
        return batches

    @cached_property
    def batches_for_sets(self) -> list[Batch]:
        """A sample for each further hash seed, with the edge cases, where rare branches run."""
        edges = [] if self.hole.is_fixed else self.edges[: self.hole.rules.cases]
        pairs = zip(hash_seeds(self.seed)[1:], self._samples, strict=True)
        return [
            batch
            for hash_seed, sample in islice(pairs, HASH_SEEDS - 1, None)
            for batch in self._batches(hash_seed, sample + edges)
        ]

    @cached_property
    def edges(self) -> list[LoadedCase]:
        return [case for case in self.cases if case.kind == "edge"]

    @cached_property
    def arity(self) -> int | None:
        """The number of arguments in a case, or None if the cases differ in that."""
        counts = {len(case.args) for case in self.cases}
        return counts.pop() if len(counts) == 1 else None

    @cached_property
    def _ordinary(self) -> list[LoadedCase]:
        return [case for case in self.cases if case.kind != "extra"]

    @cached_property
    def _samples(self) -> list[list[LoadedCase]]:
        """A sample for each hash seed after the first. They overlap as little as they can."""
        cases = self._ordinary
        wanted = _SAMPLE_OF_FIXED if self.hole.is_fixed else min(_SAMPLE, 1 + len(cases) // 10)
        size = min(wanted, len(cases))
        dealt = min(len(cases), size * HASH_SEEDS_FOR_SETS)
        deck = cycle(Random(f"samples {self.seed}").sample(cases, dealt))
        return [list(islice(deck, size)) for _ in range(HASH_SEEDS_FOR_SETS - 1)]

    def _batches(self, hash_seed: int, cases: Sequence[LoadedCase]) -> list[Batch]:
        rules = self.hole.rules
        if rules.is_program:
            return [Batch(hash_seed, (case,), rules.seconds) for case in cases]
        share = sum([case.work for case in cases]) / max(rules.cases, len(self.edges))
        return [Batch(hash_seed, tuple(cases), rules.seconds * max(1, share))]


class Job(NamedTuple):
    """What the judge is asked: does this entry pass these cases on this interpreter?"""

    entry: Entry
    case_set: CaseSet
    python: Python = OWN_PYTHON


def fresh_seed() -> int:
    return SystemRandom().randrange(10**9)


def hash_seeds(seed: int) -> list[int]:
    """Return the same hash seeds for every hole, so that a whole contest shares its servers."""
    rng = Random(f"batches {seed}")
    return [rng.randrange(1, 2**32) for _ in range(HASH_SEEDS_FOR_SETS)]


def make_case_set(hole: LoadedHole, seed: int, count: int | None = None) -> CaseSet:
    """Make `count` cases, or more if the hole has more that always run."""
    rng = Random(f"{hole.name} {seed}".encode(errors="surrogateescape"))
    cases = hole.own_cases(rng, count)
    while hole.generate and len(cases) < (count or hole.rules.cases):
        assert hole.reference
        # With a seed of its own, a failing case can be made again alone, and shrunk.
        own_seed = rng.getrandbits(64)
        args = hole.generate(Random(own_seed))
        cases.append(LoadedCase(args, hole.reference(*args), seed=own_seed))
    return CaseSet(hole, seed, tuple(cases), count)
