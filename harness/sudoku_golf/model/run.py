"""A run: the cases and hash seeds that one seed stands for, made once for all entries."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import cycle, islice
from random import Random, SystemRandom

from .case import Case
from .hole import Hole

# Two strings in a set come out in the lucky order every other time. Twenty hash seeds leave an
# entry that counts on it one chance in a million. An entry with no sign of a set gets three.
HASH_SEEDS = 3
HASH_SEEDS_FOR_SETS = 20
_SAMPLE = 24
_SAMPLE_OF_FIXED = 4


@dataclass(frozen=True, eq=False)
class Batch:
    """The calls that one process gets."""

    hash_seed: int
    cases: tuple[Case, ...]
    seconds: float


@dataclass(frozen=True, eq=False)
class CaseSet:
    hole: Hole
    seed: int
    cases: tuple[Case, ...]
    count: int | None = None  # the number of cases that was asked for, if any

    @cached_property
    def batches(self) -> list[Batch]:
        """For every entry: all the ordinary cases, and then two shares of the extra ones.

        So the time limit holds for all the ordinary cases with the entry's set-up counted once, and
        a fault that takes a thousand calls to build up still shows. Each share starts with a sample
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
        """Further samples. The edge cases go too, where a rare branch is likeliest to run."""
        edges = [] if self.hole.is_fixed else self.edges[: self.hole.size]
        pairs = zip(hash_seeds(self.seed)[1:], self._samples, strict=True)
        return [
            batch
            for hash_seed, sample in islice(pairs, HASH_SEEDS - 1, None)
            for batch in self._batches(hash_seed, sample + edges)
        ]

    @cached_property
    def edges(self) -> list[Case]:
        return [case for case in self.cases if case.kind == "edge"]

    @cached_property
    def arity(self) -> int | None:
        """How many arguments a case has, if all have as many."""
        counts = {len(case.args) for case in self.cases}
        return counts.pop() if len(counts) == 1 else None

    @cached_property
    def _ordinary(self) -> list[Case]:
        return [case for case in self.cases if case.kind != "extra"]

    @cached_property
    def _samples(self) -> list[list[Case]]:
        """One for each hash seed after the first, dealt so that no case is met twice too soon."""
        cases = self._ordinary
        wanted = _SAMPLE_OF_FIXED if self.hole.is_fixed else min(_SAMPLE, 1 + len(cases) // 10)
        size = min(wanted, len(cases))
        dealt = min(len(cases), size * HASH_SEEDS_FOR_SETS)
        deck = cycle(Random(f"samples {self.seed}").sample(cases, dealt))
        return [list(islice(deck, size)) for _ in range(HASH_SEEDS_FOR_SETS - 1)]

    def _batches(self, hash_seed: int, cases: Sequence[Case]) -> list[Batch]:
        if self.hole.is_program:
            return [Batch(hash_seed, (case,), self.hole.seconds) for case in cases]
        share = sum([case.work for case in cases]) / max(self.hole.size, len(self.edges))
        return [Batch(hash_seed, tuple(cases), self.hole.seconds * max(1, share))]


def fresh_seed() -> int:
    return SystemRandom().randrange(10**9)


def hash_seeds(seed: int) -> list[int]:
    """The same for every hole, so that one interpreter for each serves a whole contest."""
    rng = Random(f"batches {seed}")
    return [rng.randrange(1, 2**32) for _ in range(HASH_SEEDS_FOR_SETS)]


def make_case_set(hole: Hole, seed: int, count: int | None = None) -> CaseSet:
    """A run of `count` cases, or more if the cases that always run are more."""
    rng = Random(f"{hole.name} {seed}".encode(errors="surrogateescape"))
    if hole.hooks.cases:
        return CaseSet(hole, seed, tuple(hole.hooks.cases(rng, count)), count)
    cases = [hole.case(args, kind="edge") for args in hole.examples]
    while hole.generate and len(cases) < (count or hole.size):
        # With a seed of its own, a failing case can be made again alone, and shrunk.
        own_seed = rng.getrandbits(64)
        cases.append(hole.case(hole.generate(Random(own_seed)), seed=own_seed))
    return CaseSet(hole, seed, tuple(cases), count)
