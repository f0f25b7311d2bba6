"""The rules of Sudoku, as data for both engines.

fact        that a certain cell holds a certain digit; there are 729
constraint  nine facts, of which exactly one is true in a solution; there are 324
"""

from typing import NamedTuple

from .._board import REGIONS


class Fact(NamedTuple):
    cell: int
    digit: int


Constraint = tuple[Fact, ...]

CELLS = range(81)
DIGITS = range(1, 10)
FACTS = [Fact(cell, digit) for cell in CELLS for digit in DIGITS]

EACH_CELL_HOLDS_ONE_DIGIT: list[Constraint] = [
    tuple(Fact(cell, digit) for digit in DIGITS) for cell in CELLS
]
EACH_REGION_HOLDS_EACH_DIGIT_ONCE: list[Constraint] = [
    tuple(Fact(cell, digit) for cell in region) for region in REGIONS for digit in DIGITS
]
