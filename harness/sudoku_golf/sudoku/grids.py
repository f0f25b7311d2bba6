"""Random solved grids."""

from random import Random

from sudoku_board import REGIONS, Board

_PEERS = [
    {peer for region in REGIONS if cell in region for peer in region if peer < cell}
    for cell in range(81)
]


def solved_grid(rng: Random) -> Board:
    """A full board that keeps Sudoku's rules, found by backtracking over shuffled digits."""
    grid: list[int] = []

    def fill() -> bool:
        if len(grid) == 81:
            return True
        taken = {grid[peer] for peer in _PEERS[len(grid)]}
        digits = [digit for digit in range(1, 10) if digit not in taken]
        rng.shuffle(digits)
        for digit in digits:
            grid.append(digit)
            if fill():
                return True
            grid.pop()
        return False

    fill()
    return tuple(grid)
