"""The solve hole: a puzzle with exactly one solution in, the solved list out."""

from random import Random

import sudoku_board
from sudoku_board import Board

from ..model.hole import Hole


# These import `puzzles` late: it loads the solver, which the draw hole should not wait for.
def _edge_puzzles(rng: Random) -> list[Board]:
    from .puzzles import edge_puzzles

    return edge_puzzles(rng)


def _random_puzzles(rng: Random, count: int) -> list[Board]:
    from .puzzles import random_puzzles

    return random_puzzles(rng, count)


def _solution(puzzle: Board) -> Board:
    solution = sudoku_board.solve(puzzle)
    assert solution is not None, "every puzzle of this hole is made from its solution"
    return solution


SOLVE = Hole(
    name="solve",
    folder="golf/solve",
    result_type=list,
    reference=lambda puzzle: list(_solution(puzzle)),
    edge_boards=_edge_puzzles,
    random_boards=_random_puzzles,
    default_cases=60,
    # Filling blanks in keeps the solution the only one, which taking clues away would not.
    simplest=_solution,
)
