"""Narrow a fault down: what it depends on, and the simplest board that still shows it."""

import time
from collections.abc import Callable
from dataclasses import replace
from threading import Event

from sudoku_board import Board

from ..model.run import Batch, Case, Run
from ..model.verdict import Fault
from .attempt import attempt

BUDGET = 5.0  # seconds
_OTHER_HASH_SEEDS = 8


def narrow(
    fault: Fault, text: str, run: Run, batch: Batch, may_use_sets: bool, stop: Event | None
) -> Fault:
    """The same kind of fault, on a board that shows it in a first call, if there is one."""
    if fault.board is None or fault.status == "timeout":
        return fault
    deadline = time.monotonic() + BUDGET

    def alone(board: Board, hash_seed: int = batch.hash_seed) -> Fault | None:
        only = Batch(hash_seed, (Case(run.hole, board),))
        return attempt(text, run.hole, only, run.hole.time_limit, stop).fault

    def still_fails(board: Board) -> bool:
        nonlocal fault
        if time.monotonic() > deadline:
            return False
        found = alone(board)
        if found is None or found.board is None or _kind(found) != _kind(fault):
            return False
        fault = found
        return True

    if fault.call and not still_fails(fault.board):
        return replace(fault, depends_on="earlier calls")
    board = shrink(fault.board, run.hole.simplest(fault.board), still_fails)

    # A later batch holds only boards that the first process has got right.
    passed_before = batch is not run.batches[0]
    if may_use_sets or passed_before:
        for other in run.batches[:_OTHER_HASH_SEEDS]:
            if time.monotonic() > deadline:
                return fault
            if alone(board, other.hash_seed) is None:
                return replace(fault, depends_on="hash seed")
    return replace(fault, depends_on="being first") if passed_before else fault


def shrink(board: Board, simplest: Board, still_fails: Callable[[Board], bool]) -> Board:
    """Take cells from `simplest`, in ever smaller groups, until not one more can be taken."""
    size = 81
    while True:
        before = board
        cells = [cell for cell in range(81) if board[cell] != simplest[cell]]
        size = max(1, min(size, len(cells)))
        for start in range(0, len(cells), size):
            group = cells[start : start + size]
            simpler = tuple(simplest[c] if c in group else board[c] for c in range(81))
            if still_fails(simpler):
                board = simpler
        if size == 1 and board == before:
            return board
        size = (size + 1) // 2


def _kind(fault: Fault) -> tuple[str, str | None]:
    return fault.status, fault.raised.name if fault.raised else fault.wrong_type
