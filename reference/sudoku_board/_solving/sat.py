"""The `sat` engine: declare the rules, and let a SAT solver find the boards that obey them."""

from collections.abc import Iterator
from functools import cache
from itertools import combinations
from typing import Any

from .._board import Board, BoardError
from .rules import (
    EACH_CELL_HOLDS_ONE_DIGIT,
    EACH_REGION_HOLDS_EACH_DIGIT_ONCE,
    FACTS,
    Constraint,
    Fact,
)

Clause = list[int]  # Holds if one of its variables is true, or one of its negated ones is false.

VARIABLE = {fact: number for number, fact in enumerate(FACTS, 1)}


def solutions(puzzle: Board) -> Iterator[Board]:
    """Every solution, each once."""
    try:
        from pysat.solvers import Minisat22  # Slow to import, and no other engine needs it.
    except ImportError as error:
        raise BoardError(
            "the sat engine needs python-sat: run 'pip install python-sat', which may need "
            "a C++ compiler, or use the search engine"
        ) from error
    return _solutions(puzzle, Minisat22)


def _solutions(puzzle: Board, new_solver: Any) -> Iterator[Board]:
    the_givens_hold = [
        at_least_one(Fact(cell, digit)) for cell, digit in enumerate(puzzle) if digit
    ]
    with new_solver(bootstrap_with=rules() + the_givens_hold) as solver:
        # This sets no limit. Unlike solve(), it leaves Ctrl-C to Python's own handler.
        while solver.solve_limited(expect_interrupt=True):
            facts = [FACTS[variable - 1] for variable in solver.get_model() if variable > 0]
            yield tuple(fact.digit for fact in facts)
            solver.add_clause(not_all(*facts))


@cache
def rules() -> list[Clause]:
    """What holds in every solved board."""
    return [
        clause
        for constraint in EACH_CELL_HOLDS_ONE_DIGIT + EACH_REGION_HOLDS_EACH_DIGIT_ONCE
        for clause in exactly_one(constraint)
    ]


def exactly_one(facts: Constraint) -> list[Clause]:
    return [at_least_one(*facts)] + [not_all(*pair) for pair in combinations(facts, 2)]


def at_least_one(*facts: Fact) -> Clause:
    return [VARIABLE[fact] for fact in facts]


def not_all(*facts: Fact) -> Clause:
    return [-VARIABLE[fact] for fact in facts]
