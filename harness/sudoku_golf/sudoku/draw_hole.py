"""The draw hole: 81 ints in, the reference's drawing out."""

from collections.abc import Container
from random import Random

from sudoku_board import REGIONS, Board, render

from ..model.hole import Hole
from .covering import covering_boards
from .grids import solved_grid

EMPTY: Board = (0,) * 81
EXAMPLE: Board = tuple(
    map(int, "850002400720000009004000000000107002305000900040000000000080070017000000000036040")
)
_CELLS = range(81)
_DIGITS = range(1, 10)


def edge_boards(rng: Random) -> list[Board]:
    """The boards at the extremes, where a golfer's shortcut is likeliest to break."""
    solved = [solved_grid(rng) for _ in range(4)]
    lawless = [tuple(rng.choices(_DIGITS, k=81)) for _ in range(8)]
    return [
        EXAMPLE,
        EXAMPLE,  # again, for an entry that trips over what it remembers
        EMPTY,
        *[(digit,) * 81 for digit in _DIGITS],
        *[_only([cell], rng.choice(lawless)) for cell in _CELLS],
        *[_without([cell], rng.choice(solved)) for cell in _CELLS],
        *[_only(region, rng.choice(solved)) for region in REGIONS],
        *[_without(region, rng.choice(solved)) for region in REGIONS],
        *solved,
        *lawless,
    ]


def random_boards(rng: Random, count: int) -> list[Board]:
    """The covering set, then boards of every density until there are `count` in all."""
    boards = covering_boards(rng)
    return boards + [_random_board(rng, number) for number in range(count - len(boards))]


def _random_board(rng: Random, number: int) -> Board:
    """Random bytes, each read as a clue if it is below the density, and else as a blank."""
    density = 1 + number * 97 % 256  # 97 is odd, so any 256 boards in a row hold every density
    # Every fifth board has only two digits, for the runs and repeats that nine seldom make.
    digits = bytes(rng.sample(_DIGITS, 2) if number % 5 == 0 else _DIGITS)
    shift = rng.randrange(9)
    clues = (digits * 256)[shift : shift + density]
    return tuple(rng.randbytes(81).translate(clues.ljust(256, b"\0")))


def _only(cells: Container[int], board: Board) -> Board:
    return tuple([board[cell] if cell in cells else 0 for cell in _CELLS])


def _without(cells: Container[int], board: Board) -> Board:
    return tuple([0 if cell in cells else board[cell] for cell in _CELLS])


DRAW = Hole(
    name="draw",
    folder="golf",
    result_type=str,
    reference=render,
    edge_boards=edge_boards,
    random_boards=random_boards,
    default_cases=1500,
    simplest=lambda board: EMPTY,
)
