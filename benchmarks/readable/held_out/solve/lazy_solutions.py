"""Generate every completion of the board, and take the first."""

from collections.abc import Iterator


def clashes(board: list[int], position: int) -> set[int]:
    """The digits already seen from this position."""
    row_start = position - position % 9
    corner = position // 27 * 27 + position % 9 // 3 * 3
    in_row = board[row_start : row_start + 9]
    in_column = board[position % 9 :: 9]
    in_box = [board[corner + step] for step in (0, 1, 2, 9, 10, 11, 18, 19, 20)]
    return set(in_row + in_column + in_box)


def completions(board: list[int]) -> Iterator[list[int]]:
    try:
        position = board.index(0)
    except ValueError:
        yield board
        return
    taken = clashes(board, position)
    for digit in range(1, 10):
        if digit not in taken:
            yield from completions([*board[:position], digit, *board[position + 1 :]])


def f(board: list[int]) -> list[int]:
    return next(completions(board))
