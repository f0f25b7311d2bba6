"""What both holes do with a board as input: show it, and shrink it."""

from collections.abc import Callable, Sequence

from sudoku_board import Board

from ..base.text import plural
from ..model.case import Args
from ..model.fault import Fault
from ..model.hole import Hooks


def _show_board(args: Args) -> list[str]:
    [board] = args
    return [f"Input ({plural(81 - board.count(0), 'clue')}):", f"[{','.join(map(str, board))}]"]


SHARED = Hooks(
    has_small_results=True,
    input_noun="board",
    show_input=_show_board,
    json_input=lambda args: args[0],
)


def input_hint(fault: Fault) -> str | None:
    if fault.raised and fault.raised.name == "EOFError":
        return "There is no input() to read: the board is f's argument."
    return None


def shrink(
    board: Sequence[int], simplest: Sequence[int], still_fails: Callable[[Args], bool]
) -> Board:
    """Take cells from `simplest`, in ever smaller groups, until not one more can be taken."""
    size = 81
    while True:
        before = board
        cells = [cell for cell in range(81) if board[cell] != simplest[cell]]
        size = max(1, min(size, len(cells)))
        for start in range(0, len(cells), size):
            group = cells[start : start + size]
            simpler = [simplest[c] if c in group else board[c] for c in range(81)]
            if still_fails((simpler,)):
                board = simpler
        if size == 1 and board == before:
            return tuple(board)
        size = (size + 1) // 2
