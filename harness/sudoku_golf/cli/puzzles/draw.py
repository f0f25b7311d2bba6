import codecs
import sys

import click

from sudoku_board import STYLES, render, svg

from ...core.errors import GolfError
from .argument import PuzzleCommand, puzzle_argument, read_one, read_puzzle


@click.command("draw", cls=PuzzleCommand)
@puzzle_argument
@click.option("--style", type=click.Choice(list(STYLES)), default="double", show_default=True)
@click.option("--encoding", default="utf-8", show_default=True, help="The output's encoding.")
@click.option(
    "--format", "form", type=click.Choice(["board", "svg"]), default="board", show_default=True
)
def command(puzzle: str, style: str, encoding: str, form: str) -> None:
    """Draw a puzzle.

    PUZZLE is the text itself, a file, or - for standard input (the default).
    """
    if form == "board":
        _draw_as_text(puzzle, style, encoding)
    elif style != "double" or encoding.lower() not in ("utf-8", "utf8"):
        raise GolfError("--style and --encoding do not apply to --format svg; leave them out")
    else:
        print(svg(read_one(puzzle)))


def _draw_as_text(puzzle: str, style: str, encoding: str) -> None:
    try:
        render([0] * 81, style).encode(encoding)
    except UnicodeEncodeError:
        raise GolfError(f"{encoding} cannot hold the {style} style; try --style ascii") from None
    except (LookupError, ValueError):
        raise GolfError(f"{encoding!r} is not a text encoding; try utf-8 or cp437") from None
    encoder = codecs.getincrementalencoder(encoding)()  # so that UTF-16 gets one byte-order mark
    for number, board in enumerate(read_puzzle(puzzle)):
        gap = "\n" if number else ""
        sys.stdout.buffer.write(encoder.encode(f"{gap}{render(board, style)}\n"))
