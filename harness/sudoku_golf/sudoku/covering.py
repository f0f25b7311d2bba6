"""A set of boards in which every pair of cells meets every pair of values."""

from itertools import product
from random import Random

from sudoku_board import Board

_PRIME = 11  # the smallest field with room for ten values


def covering_boards(rng: Random) -> list[Board]:
    """231 boards from an orthogonal array over GF(11).

    Each cell gets its own point (x, y), so any two cells differ in x or in y. Exactly one line
    `offset + slope * x` takes two different x to any two symbols, and the same holds for y. One
    board per line therefore covers every pair. The seed deals the points, and what each symbol
    means in each cell, so that each run meets other triples.
    """
    field = range(_PRIME)
    points = rng.sample(list(product(field, repeat=2)), 81)
    meanings = [rng.sample([*range(10), rng.randrange(10)], _PRIME) for _ in points]
    # A flat line is the same board along x and along y.
    lines = [(axis, slope) for axis in (0, 1) for slope in field if slope or not axis]
    columns = [
        [
            meaning[(offset + slope * point[axis]) % _PRIME]
            for axis, slope in lines
            for offset in field
        ]
        for point, meaning in zip(points, meanings, strict=True)
    ]
    return list(zip(*columns, strict=True))
