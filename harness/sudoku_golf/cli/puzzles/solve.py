import json
import sys
from collections.abc import Callable
from contextlib import closing

import click

from sudoku_board import ENGINES, Board, conflicts, place, render

from ...base.text import plural
from ..terminal import say, with_progress
from .argument import PuzzleCommand, puzzle_argument, read_puzzle
from .workers import solve_all

_FORMATS: dict[str, Callable[[Board], str]] = {
    "board": render,
    "line": lambda board: "".join(map(str, board)),
    "json": lambda board: json.dumps({"grid": [board[at : at + 9] for at in range(0, 81, 9)]}),
}
_MOST_CLASHES = 5


@click.command("solve", cls=PuzzleCommand)
@puzzle_argument
@click.option(
    "--solutions",
    "wanted",
    type=click.IntRange(min=1, max=10**18),
    default=1,
    metavar="N",
    help="Print up to N solutions of each puzzle.  [default: 1]",
)
@click.option("--engine", type=click.Choice(list(ENGINES)), default="search", show_default=True)
@click.option(
    "--format", "form", type=click.Choice(list(_FORMATS)), default="board", show_default=True
)
def command(puzzle: str, wanted: int, engine: str, form: str) -> None:
    """Solve a puzzle, or a file of them.

    PUZZLE is the text itself, a file, or - for standard input (the default).
    """
    gap, all_solved = "", True
    # One solution more than is wanted shows whether there are more.
    with closing(solve_all(read_puzzle(puzzle), wanted + 1, engine)) as solved:
        # Solutions that scroll by on a terminal show progress, and would tear a bar.
        shown = solved if sys.stdout.isatty() else with_progress(solved, "Solving")
        for number, (board, solutions) in enumerate(shown, 1):
            found = 0
            for found, solution in enumerate(solutions, 1):
                if found <= wanted:
                    print(gap + _FORMATS[form](solution))
                    gap = "\n" if form == "board" else ""
            if found > wanted:
                more = f"more than {plural(wanted, 'solution')}"
                say(f"Puzzle {number} has {more}; ask for more with --solutions.")
            elif not found:
                say(f"Puzzle {number} has no solution{_clashes(board)}.")
                all_solved = False
    sys.exit(0 if all_solved else 1)


def _clashes(board: Board) -> str:
    pairs = conflicts(board)
    named = [
        f"the {board[first]} at {place(first)} clashes with the one at {place(second)}"
        for first, second in pairs[:_MOST_CLASHES]
    ]
    if len(pairs) > _MOST_CLASHES:
        named.append(f"and {plural(len(pairs) - _MOST_CLASHES, 'more clash', 'more clashes')}")
    return ": " + "; ".join(named) if named else ""
