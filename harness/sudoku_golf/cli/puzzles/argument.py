"""Reads the PUZZLE argument of `draw` and `solve`: the text, a file, or standard input."""

import os
import re
import sys
from collections.abc import Iterator
from itertools import islice

import click

from sudoku_board import Board, BoardError, parse_all, read

from ...core.errors import GolfError
from ..terminal import print_err

puzzle_argument = click.argument(
    "puzzle",
    default="-",
    shell_complete=click.Path().shell_complete,
)


class PuzzleCommand(click.Command):
    """Accepts a puzzle that starts with a dash, which click would take for an option."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        puzzles = [arg for arg in args if re.match(r"(?s)-[^a-zA-Z]{8}", arg)]
        if puzzles and "--" not in args:
            args = [*(arg for arg in args if arg not in puzzles), "--", *puzzles]
        return super().parse_args(ctx, args)


def read_puzzle(puzzle: str) -> Iterator[Board]:
    source = ""
    try:
        if puzzle == "-":
            source = "standard input: "
            if sys.stdin.isatty():
                print_err("Paste a puzzle, then press Ctrl-D (on Windows, Ctrl-Z and Enter).")
            yield from read(sys.stdin.buffer)
        elif os.path.lexists(puzzle) or _looks_like_a_path(puzzle):
            source = f"{puzzle}: "
            yield from read(puzzle)
        else:
            # In a C locale Python leaves other bytes undecoded, so hand over the bytes.
            yield from parse_all(os.fsencode(puzzle))
    except BoardError as error:
        raise GolfError(f"{source}{error}") from None
    except IsADirectoryError:
        raise GolfError(f"{puzzle} is a folder; name a puzzle file") from None
    except OSError as error:
        raise GolfError(f"cannot read {puzzle}: {error.strerror}") from None


def read_one(puzzle: str, who: str = "--format svg draws") -> Board:
    """Return the only board, or raise GolfError. `who` starts the message if there are several."""
    board, *others = islice(read_puzzle(puzzle), 2)
    if others:
        raise GolfError(f"{who} one board, but found more; give one puzzle at a time")
    return board


def _looks_like_a_path(text: str) -> bool:
    """Return true if the text is more likely a missing file than a mistyped puzzle."""
    letters = sum(map(str.isalpha, text))
    if not letters or re.search(r"[\n,│┃|]", text):
        return False
    return len(text) < 60 or re.search(r"[0-9._*-]{30}|([0-9._*-] ){9}", text) is None
