"""A run: the cases and hash seeds that one seed stands for, made once for all entries."""

from dataclasses import dataclass
from functools import cached_property
from random import Random, SystemRandom

from sudoku_board import Board

from ..process.child.wire import encode_result
from .entry import Entry
from .hole import Hole

# Two strings in a set come out in the lucky order every other time. Twenty hash seeds leave an
# entry that counts on it one chance in a million. An entry with no sign of a set gets three.
PROCESSES = 3
PROCESSES_FOR_SETS = 20
_SAMPLE = 24


@dataclass(frozen=True)
class Case:
    hole: Hole
    board: Board
    is_edge: bool = False

    @cached_property
    def expected(self) -> bytes:
        """As the child would send it. It is made when first compared, while the child runs on."""
        return encode_result(self.hole.reference(self.board))


@dataclass(frozen=True)
class Batch:
    """The calls that one process gets."""

    hash_seed: int
    cases: tuple[Case, ...]

    @cached_property
    def boards(self) -> bytes:
        return b"".join([bytes(case.board) for case in self.cases])


@dataclass(frozen=True)
class Run:
    hole: Hole
    seed: int
    cases: tuple[Case, ...]
    count: int | None = None  # the number of cases that was asked for, if any

    @property
    def time_limit(self) -> float:
        return self.hole.time_limit * max(1, len(self.cases) / self.hole.default_cases)

    @cached_property
    def batches(self) -> list[Batch]:
        """All the cases for the first process, and a different sample for each of the others.

        So the time limit holds for all the cases with the entry's set-up counted once, and a
        fault that takes a thousand calls to build up still shows. The processes that are added
        for sets get the edge cases too, where a rarely taken branch is likeliest to run.
        """
        rng = Random(f"batches {self.seed}")
        first, *others = [rng.randrange(1, 2**32) for _ in range(PROCESSES_FOR_SETS)]
        size = min(_SAMPLE, 1 + len(self.cases) // 10)
        edges = [case for case in self.cases if case.is_edge]
        batches = [Batch(first, self.cases)]
        for hash_seed in others:
            extra = edges if len(batches) >= PROCESSES else []
            batches.append(Batch(hash_seed, (*rng.sample(self.cases, size), *extra)))
        return batches


def fresh_seed() -> int:
    return SystemRandom().randrange(10**9)


def make_run(hole: Hole, seed: int, count: int | None = None) -> Run:
    """A run of `count` cases, or more if the hole's fixed cases alone are more."""
    rng = Random(f"{hole.name} {seed}")
    cases = [Case(hole, board, is_edge=True) for board in hole.edge_boards(rng)]
    wanted = max(0, (count or hole.default_cases) - len(cases))
    cases += [Case(hole, board) for board in hole.random_boards(rng, wanted)]
    return Run(hole, seed, tuple(cases), count)


def plan(
    entries: list[tuple[Entry, Hole]], seed: int, count: int | None = None
) -> list[tuple[Entry, Run]]:
    """Pair each entry with its hole's run."""
    runs = {hole: make_run(hole, seed, count) for hole in {hole for _, hole in entries}}
    return [(entry, runs[hole]) for entry, hole in entries]
