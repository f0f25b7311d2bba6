"""The draw hole and the solve hole."""

from collections.abc import Sequence
from pathlib import Path
from random import Random

import sudoku_board

from ...core.errors import GolfError
from ...core.model.hole import BoardHole, LoadedCase, LoadedHole, Rules
from . import boards
from .covering import covering_boards

LIBRARY = Path(sudoku_board.__file__).parent  # which holds both references

# Any solver ends on this board at once, and so shows that it is a solver.
ONE_BLANK = [(cell // 9 * 3 + cell // 27 + cell) % 9 + 1 if cell else 0 for cell in range(81)]

_DRAW_CASES, _SOLVE_CASES = 1500, 60  # the ordinary ones
_COVERING_WORK = 2  # Those boards have few blanks, and a clue may cost an entry more than a blank.
_REAL_WORK = 150  # A real puzzle takes up to 3,500 steps, and an ordinary one as few as 23.


def _draw_cases(rng: Random, count: int | None) -> list[LoadedCase]:
    edges = boards.edge_boards(rng)
    others = [*boards.patterned_boards(rng), *boards.legal_boards(rng)]
    covering = covering_boards(rng)
    ordinary = count - len(covering) if count else _DRAW_CASES
    others += boards.random_boards(rng, ordinary - len(edges) - len(others))
    return [
        *[LoadedCase((list(board),), kind="edge") for board in edges],
        *[LoadedCase((list(board),)) for board in others],
        *[LoadedCase((list(board),), kind="extra", work=_COVERING_WORK) for board in covering],
    ]


def _solve_cases(rng: Random, count: int | None) -> list[LoadedCase]:
    from . import puzzles, traps  # They load the solver, which the draw hole should not wait for.

    edges = puzzles.edge_puzzles(rng)
    ordinary = count - traps.COUNT - len(puzzles.REAL) if count else _SOLVE_CASES
    others = puzzles.random_puzzles(rng, max(0, ordinary - len(edges)))
    real = puzzles.real_puzzles(rng)
    return [
        *[LoadedCase((list(puzzle),), kind="edge") for puzzle in edges],
        *[LoadedCase((list(puzzle),)) for puzzle in others],
        # A trap takes few steps. It still gets a whole case's time, for a solver's set-up per call.
        *[LoadedCase((list(it.puzzle),), list(it.solution), "extra") for it in traps.traps(rng)],
        *[LoadedCase((list(puzzle),), kind="extra", work=_REAL_WORK) for puzzle in real],
    ]


def _solution(puzzle: Sequence[int]) -> list[int]:
    found = list(sudoku_board.solutions(puzzle, limit=2))
    if len(found) != 1:
        raise GolfError(f"the puzzle has {'several solutions' if found else 'no solution'}")
    return list(found[0])


DRAW = LoadedHole(
    "draw",
    "Draw 81 integers, with 0 for a blank, as a Sudoku board in box characters.",
    Rules(cases=_DRAW_CASES),
    _draw_cases,
    sudoku_board.render,
    board=BoardHole("a plain str", frozenset({"str"}), lambda _: boards.EMPTY, example=0),
)
SOLVE = LoadedHole(
    "solve",
    "Solve a Sudoku puzzle: 81 integers in, with 0 for a blank, and 81 integers out.",
    Rules(cases=_SOLVE_CASES),
    _solve_cases,
    _solution,
    # Filling blanks in keeps the solution the only one, which taking clues away would not.
    board=BoardHole(
        "a plain list of ints", frozenset({"list", "list of int"}), _solution, example=-1
    ),
)
BUILT_IN = {hole.name: hole for hole in (DRAW, SOLVE)}
