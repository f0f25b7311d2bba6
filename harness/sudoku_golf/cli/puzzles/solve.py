import json
import re
import sys
from collections.abc import Callable
from contextlib import closing

import click

from sudoku_board import ENGINES, Board, BoardError, conflicts, place, render, solutions, svg

from ...core.errors import GolfError
from ...core.text import plural
from ..terminal import paint, print_err, with_progress
from .argument import PuzzleCommand, puzzle_argument, read_one, read_puzzle
from .workers import solve_all

# Each takes a solution and its puzzle.
_FORMATS: dict[str, Callable[[Board, Board], str]] = {
    "board": lambda board, puzzle: _with_bold_clues(render(board), puzzle),
    "line": lambda board, puzzle: _with_bold_clues("".join(map(str, board)), puzzle),
    "json": lambda board, _: json.dumps({"grid": [board[at : at + 9] for at in range(0, 81, 9)]}),
    "svg": svg,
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
    if form == "svg" and wanted > 1:
        raise GolfError("--format svg draws one board; leave out --solutions")
    _check_installed(engine)
    puzzles = iter([read_one(puzzle)]) if form == "svg" else read_puzzle(puzzle)
    gap, all_solved = "", True
    # One solution more than is wanted shows whether there are more.
    with closing(solve_all(puzzles, wanted + 1, engine)) as solved:
        # Solutions printed to a terminal would break up a progress bar.
        shown = solved if sys.stdout.isatty() else with_progress(solved, "Solving")
        for number, (board, answers) in enumerate(shown, 1):
            found = 0
            for found, solution in enumerate(answers, 1):
                if found <= wanted:
                    print(gap + _FORMATS[form](solution, board))
                    gap = "\n" if form == "board" else ""
            if found > wanted:
                more = f"more than {plural(wanted, 'solution')}"
                advice = "" if form == "svg" else "; ask for more with --solutions"
                print_err(f"Puzzle {number} has {more}{advice}.")
            elif not found:
                print_err(f"Puzzle {number} has no solution{_clashes(board)}.")
                all_solved = False
    sys.exit(0 if all_solved else 1)


def _check_installed(engine: str) -> None:
    try:
        solutions([0] * 81, limit=0, engine=engine)
    except BoardError as error:
        raise GolfError(str(error)) from None


def _with_bold_clues(text: str, puzzle: Board) -> str:
    """Return the text with bold clues, if colour is on. Its only digits must be the 81 cells."""
    bold = paint("{}", "reset")  # in the terminal's own colour
    if bold == "{}":
        return text
    clues = iter(puzzle)
    return re.sub("[1-9]", lambda digit: bold.format(digit[0]) if next(clues) else digit[0], text)


def _clashes(board: Board) -> str:
    pairs = conflicts(board)
    named = [
        f"the {board[first]} at {place(first)} clashes with the one at {place(second)}"
        for first, second in pairs[:_MOST_CLASHES]
    ]
    if len(pairs) > _MOST_CLASHES:
        named.append(f"and {plural(len(pairs) - _MOST_CLASHES, 'more clash', 'more clashes')}")
    return ": " + "; ".join(named) if named else ""
