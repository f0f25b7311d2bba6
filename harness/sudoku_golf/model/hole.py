"""What the judge needs to know about a golf problem."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from sudoku_board import Board

Result = str | list[int]


@dataclass(frozen=True)
class Hole:
    name: str
    folder: str  # where its entries live in a contest
    result_type: type[str] | type[list[int]]
    reference: Callable[[Board], Result]
    edge_boards: Callable[[Random], list[Board]]
    random_boards: Callable[[Random, int], list[Board]]  # at least this many
    default_cases: int
    # A failing board is shrunk by taking cells from this one. Any such mix must be a legal input.
    simplest: Callable[[Board], Board]
    time_limit: float = 5.0  # CPU seconds for the default number of cases
