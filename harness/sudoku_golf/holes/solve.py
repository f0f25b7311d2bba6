"""The solve hole: a puzzle with exactly one solution in, the solved list out."""

import sudoku_board
from sudoku_board import Board

from .hole import Hole
from .puzzles import DEFAULT_CASES, edge_puzzles, random_puzzles


def _solution(puzzle: Board) -> Board:
    solution = sudoku_board.solve(puzzle)
    assert solution is not None, "every puzzle of this hole is made from its solution"
    return solution


SOLVE = Hole(
    name="solve",
    folder="golf/solve",
    result_type=list,
    reference=lambda puzzle: list(_solution(puzzle)),
    edge_boards=edge_puzzles,
    random_boards=random_puzzles,
    default_cases=DEFAULT_CASES,
    # Filling blanks in keeps the solution the only one, which taking clues away would not.
    simplest=_solution,
)
