"""Backtracking that always fills the cell with the fewest options."""

DIGITS = set(range(1, 10))


def are_peers(first: int, second: int) -> bool:
    same_row = first // 9 == second // 9
    same_column = first % 9 == second % 9
    same_box = first // 27 == second // 27 and first % 9 // 3 == second % 9 // 3
    return same_row or same_column or same_box


PEERS = [[other for other in range(81) if are_peers(cell, other)] for cell in range(81)]


def options(board: list[int], cell: int) -> set[int]:
    """The digits that no peer of the cell holds."""
    return DIGITS - {board[peer] for peer in PEERS[cell]}


def search(board: list[int]) -> bool:
    blanks = [cell for cell in range(81) if board[cell] == 0]
    if len(blanks) == 0:
        return True
    cell = min(blanks, key=lambda blank: len(options(board, blank)))
    for digit in sorted(options(board, cell)):
        board[cell] = digit
        if search(board):
            return True
    board[cell] = 0
    return False


def f(puzzle: list[int]) -> list[int]:
    board = list(puzzle)
    if not search(board):
        raise ValueError("the puzzle has no solution")
    return board
