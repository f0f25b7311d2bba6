"""The solve hole: a puzzle with exactly one solution in, the solved list out."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from random import Random

import sudoku_board
from sudoku_board import place

from ..base.text import clip
from ..model.case import Case
from ..model.fault import Fault
from ..model.hole import Hole
from ..model.values import literal
from . import board_hooks

_ORDINARY_CASES = 60
_REAL_WORK = 150  # A real puzzle takes up to 3,500 steps, and an ordinary one as few as 23.


def _solution(puzzle: Sequence[int]) -> list[int]:
    solution = sudoku_board.solve(puzzle)
    assert solution is not None, "every puzzle of this hole is made from its solution"
    return list(solution)


def _cases(rng: Random, count: int | None) -> list[Case]:
    from . import puzzles  # It loads the solver, which the draw hole should not wait for.

    edges = puzzles.edge_puzzles(rng)
    ordinary = count - len(puzzles.REAL) if count else _ORDINARY_CASES
    others = puzzles.random_puzzles(rng, max(0, ordinary - len(edges)))
    real = puzzles.real_puzzles(rng)
    return [
        *[Case((list(puzzle),), partial(_solution, puzzle), "edge") for puzzle in edges],
        *[Case((list(puzzle),), partial(_solution, puzzle)) for puzzle in others],
        *[Case((list(p),), partial(_solution, p), "extra", _REAL_WORK) for p in real],
    ]


def _hint(fault: Fault) -> str | None:
    if fault.wrong_type == "list of list":
        return "Return one flat list of 81 ints, not a list of rows."
    if isinstance(fault.actual, list) and 0 in fault.actual:
        return "It left blanks: every 0 must be filled in."
    return board_hooks.input_hint(fault)


def _difference(expected: list[int], actual: list[int]) -> str:
    if len(actual) != len(expected):
        return f"The list has {len(actual)} items, not {len(expected)}."
    cell = next(cell for cell in range(81) if expected[cell] != actual[cell])
    return (
        f"First difference at index {cell} ({place(cell)}): "
        f"expected {expected[cell]}, got {clip(literal(actual[cell]), 40)}."
    )


def _in_rows(cells: list[int]) -> str:
    rows = (cells[start : start + 9] for start in range(0, len(cells), 9))
    return "\n".join(" ".join(map(literal, row)) for row in rows)


SOLVE = Hole(
    name="solve",
    statement="Solve a Sudoku puzzle: 81 integers in, with 0 for a blank, and 81 integers out.",
    reference=_solution,
    cases=_ORDINARY_CASES,
    hooks=replace(
        board_hooks.SHARED,
        cases=_cases,
        returns=("a plain list of ints", {"list", "list of int"}),
        # Filling blanks in keeps the solution the only one, which taking clues away would not.
        shrink=lambda args, fails: board_hooks.shrink(args[0], _solution(args[0]), fails),
        hint=_hint,
        difference=_difference,
        example=-1,
        show_result=_in_rows,
    ),
)
