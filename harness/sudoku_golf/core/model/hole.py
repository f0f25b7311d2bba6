"""A hole and its cases, as the bench uses them once they are loaded and checked.

Organisers write `sudoku_golf.Hole` instead, which is in contest/holes/declaration.py.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, Literal, NamedTuple

Args = tuple[Any, ...]

PROGRAM_FORMS = ("stdin", "argv")
FORMS = ("def", "callable", *PROGRAM_FORMS)
MOST_CASES = 1_000_000

# Stands for an expected result that the reference has not been asked for yet.
ASK_REFERENCE: Any = ...


@dataclass(eq=False, slots=True)
class LoadedCase:
    args: Args
    expected: Any = ASK_REFERENCE
    # The first process answers the edge and random cases. The next ones share the extra cases.
    kind: Literal["edge", "random", "extra"] = "random"
    work: float = 1  # its share of the time limit, where an ordinary case has 1
    seed: int | None = None  # of the Random that the hole's generator made it from
    has_set: bool = False  # among its arguments


class Rules(NamedTuple):
    """docs/holes.md describes each rule."""

    form: str = "def"
    function: str = "f"
    compare: str = "exact"
    source: str = "utf-8"
    seconds: float = 5
    cases: int = 1000  # the number of ordinary cases that `seconds` is meant for
    tolerance: float = 0

    @property
    def is_program(self) -> bool:
        return self.form in PROGRAM_FORMS


class BoardHole(NamedTuple):
    """The extra facts about a built-in hole, whose one argument is a Sudoku board."""

    result_noun: str  # such as "a plain str"
    result_types: frozenset[str]  # the type names that count as that
    simplest: Callable[[Sequence[int]], Sequence[int]]  # the board to shrink a failing one towards
    example: int  # the index of the case that `holes NAME` shows


@dataclass(frozen=True, eq=False)
class LoadedHole:
    name: str
    statement: str
    rules: Rules
    # The cases that `generate` does not make, given a Random and the size that was asked for.
    own_cases: Callable[[Random, int | None], list[LoadedCase]]
    reference: Callable[..., Any] | None = None
    generate: Callable[[Random, int], LoadedCase] | None = None  # given a Random and its seed
    accept: Callable[[Args, Any, Any], bool] | None = None
    board: BoardHole | None = None

    @property
    def is_fixed(self) -> bool:
        """Whether every seed gives the same cases."""
        return not (self.generate or self.board)
