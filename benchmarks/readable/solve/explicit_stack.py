"""Depth-first search with a stack of boards instead of recursion."""

from itertools import product

SIZE = 9
EMPTY = 0


def used_digits(board: list[int], index: int) -> set[int]:
    row, column = index // SIZE, index % SIZE
    used: set[int] = set()
    used.update(board[row * SIZE : (row + 1) * SIZE])
    used.update(board[column::SIZE])
    top, left = row - row % 3, column - column % 3
    for down, across in product(range(3), repeat=2):
        used.add(board[(top + down) * SIZE + left + across])
    return used


def f(puzzle: list[int]) -> list[int]:
    """Return the solved board."""
    for value in puzzle:
        if value < 0 or value > SIZE:
            raise ValueError(f"{value} is not a digit")

    stack = [puzzle]
    while len(stack) > 0:
        board = stack.pop()
        if EMPTY not in board:
            return board

        best: list[int] | None = None
        best_index = 0
        for index, value in enumerate(board):
            if value == EMPTY:
                used = used_digits(board, index)
                choices = [digit for digit in range(1, SIZE + 1) if digit not in used]
                if best is None or len(choices) < len(best):
                    best = choices
                    best_index = index

        assert best is not None
        for digit in best:
            child = board.copy()
            child[best_index] = digit
            stack.append(child)

    raise ValueError("no solution")
