"""The `search` engine: settle every single, and guess only when stuck.

A guess takes one open constraint and tries each of its candidates in turn. Exactly one of them is
true in any solution, so every solution is found, and found once, whichever constraint is taken.

The choice decides the speed. Always taking the tightest can be very slow on a sparse board: a
contradiction in one corner is found again under every guess made elsewhere. So each dead end is
blamed on the constraints that led to it, and the search turns to those first.
"""

from collections.abc import Iterator
from typing import NamedTuple

from .._board import Board
from .candidates import MASKS, State, candidates, count, settle_singles, start, tightest
from .rules import Fact


class Guess(NamedTuple):
    """A candidate to try, the constraint that it would meet, and the state to try it in."""

    fact: Fact
    constraint: int
    state: State


class Blame:
    """How many dead ends each constraint has had a part in."""

    def __init__(self) -> None:
        self.dead_ends: dict[int, int] = {}
        self.blamed = 0  # The same constraints as a set, so that one AND finds the open ones.

    def add(self, constraint: int) -> None:
        self.dead_ends[constraint] = self.dead_ends.get(constraint, 0) + 1
        self.blamed |= 1 << (constraint - 1)

    def worst(self, state: State) -> int | None:
        """The open constraint with the most blame for the fewest candidates, if any has blame."""
        worst, highest = None, 0.0
        suspects = state & self.blamed
        while constraint := suspects.bit_length():
            suspects ^= 1 << (constraint - 1)
            score = self.dead_ends[constraint] / count(state, constraint) ** 2
            if score > highest:
                worst, highest = constraint, score
        return worst


def solutions(puzzle: Board) -> Iterator[Board]:
    """Every solution, each once."""
    state = start(puzzle)
    if state is None:
        return
    # Nothing is ever rubbed out: a solution writes over all that a wrong guess left behind.
    board = list(puzzle)
    blame = Blame()
    untried: list[Guess] = []
    guess = None
    while True:
        state, dead_ends = settle_singles(state, board)
        if dead_ends:
            blame.add(dead_ends.bit_length())
            if guess:
                blame.add(guess.constraint)
        elif state:
            constraint = blame.worst(state) or tightest(state)
            untried += [Guess(fact, constraint, state) for fact in candidates(state, constraint)]
        else:
            yield tuple(board)
        if not untried:
            return
        guess = untried.pop()
        cell, digit = guess.fact
        board[cell] = digit
        state = guess.state & MASKS[cell][digit]


def needs_guess(puzzle: Board) -> bool:
    """Whether settling singles gets stuck, short of both a solution and a dead end."""
    state, dead_ends = settle_singles(start(puzzle) or 0, list(puzzle))
    return bool(state) and not dead_ends
