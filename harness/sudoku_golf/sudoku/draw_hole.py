"""The draw hole: 81 ints in, the reference's drawing out."""

from dataclasses import replace
from functools import partial
from random import Random

from sudoku_board import render

from ..model.case import Case
from ..model.fault import Fault
from ..model.hole import Hole
from . import board_hooks, boards
from .covering import covering_boards

_ORDINARY_CASES = 1500
_COVERING_WORK = 2  # Those boards have few blanks, and a clue may cost an entry more than a blank.
# A solver ends on this at once, and so gives itself away.
_ONE_BLANK = [(cell // 9 * 3 + cell // 27 + cell) % 9 + 1 if cell else 0 for cell in range(81)]


def _cases(rng: Random, count: int | None) -> list[Case]:
    edges = boards.edge_boards(rng)
    others = [*boards.patterned_boards(rng), *boards.legal_boards(rng)]
    covering = covering_boards(rng)
    ordinary = count - len(covering) if count else _ORDINARY_CASES
    others += boards.random_boards(rng, ordinary - len(edges) - len(others))
    return [
        *[Case((list(board),), partial(render, board), "edge") for board in edges],
        *[Case((list(board),), partial(render, board)) for board in others],
        *[Case((list(b),), partial(render, b), "extra", _COVERING_WORK) for b in covering],
    ]


def _hint(fault: Fault) -> str | None:
    if "list of int" in (fault.wrong_type, fault.probed_type):
        return "If this is a solver, add --hole solve."
    if not fault.has_result or fault.wrong_type:
        return board_hooks.input_hint(fault)
    actual = fault.actual
    repairs = (
        (actual.rstrip("\n"), "It has a final newline; the drawing ends with its last corner."),
        (actual.lstrip("\n"), "It starts with a newline; the drawing starts with a corner."),
        (actual.replace("0", " "), "It draws a 0; a blank is drawn as a space."),
    )
    return next((hint for repaired, hint in repairs if repaired == fault.expected), None)


DRAW = Hole(
    name="draw",
    statement="Draw 81 integers, with 0 for a blank, as a Sudoku board in box characters.",
    reference=render,
    cases=_ORDINARY_CASES,
    hooks=replace(
        board_hooks.SHARED,
        cases=_cases,
        returns=("a plain str", {"str"}),
        shrink=lambda args, still_fails: board_hooks.shrink(args[0], boards.EMPTY, still_fails),
        probe=(_ONE_BLANK,),
        hint=_hint,
    ),
)
