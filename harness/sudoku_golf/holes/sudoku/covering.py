"""Makes a set of boards in which any three cells take every combination of values."""

from random import Random

from sudoku_board import Board

_PRIME = 11  # the smallest field with room for ten values
_PERIOD = _PRIME**3 - 1


def covering_boards(rng: Random) -> list[Board]:
    """Return 2,661 boards: two arrays over GF(11³), and the row of zeros that they share.

    α is a root of x³ = x² + 2, which is primitive. Cell i has the vector α^i in one array and α^-i
    in the other, and each linear form makes one board. Three cells with independent vectors take
    every combination of symbols, and no three cells are dependent in both arrays. `rng` shuffles
    the cells and each cell's symbols, so each seed covers different combinations of four cells.
    """
    # One linear form's values on the powers of α. Those of every other form are a shift of these.
    values = bytearray([0, 0, 1])
    while len(values) < _PERIOD:
        values.append((values[-1] + 2 * values[-3]) % _PRIME)
    columns = []
    for power in rng.sample(range(81), 81):
        symbols = values[power:] + values[:power] + values[-power:] + values[:-power] + b"\0"
        meaning = bytes(rng.sample([*range(10), rng.randrange(10)], _PRIME))
        columns.append(symbols.translate(meaning.ljust(256)))
    return list(zip(*columns, strict=True))
