"""The PUZZLE argument of `draw` and `solve`: the text itself, a file, or standard input."""

import os
import re
import sys
from collections.abc import Iterator

import click

from sudoku_board import Board, BoardError, parse_all, read

from ..errors import GolfError
from .terminal import say

puzzle_argument = click.argument(
    "puzzle",
    default="-",
    shell_complete=click.Path().shell_complete,
)
# A puzzle that starts with a dash for a blank is no option.
PUZZLE_SETTINGS = {"ignore_unknown_options": True}


def read_puzzle(puzzle: str) -> Iterator[Board]:
    source = ""
    try:
        if puzzle == "-":
            source = "standard input: "
            if sys.stdin is None:
                raise GolfError("there is no standard input; name a puzzle or a file")
            if sys.stdin.isatty():
                say("Paste a puzzle, then press Ctrl-D (on Windows, Ctrl-Z and Enter).")
            yield from read(sys.stdin.buffer)
        elif os.path.lexists(puzzle) or _looks_like_a_path(puzzle):
            source = f"{puzzle}: "
            with open(puzzle, "rb") as file:
                yield from read(file)
        elif re.fullmatch(r"--?[a-zA-Z][\w-]*(=.*)?", puzzle):
            raise click.NoSuchOption(puzzle)
        else:
            # In a C locale Python leaves other bytes undecoded, so hand over the bytes.
            yield from parse_all(os.fsencode(puzzle))
    except BoardError as error:
        raise GolfError(f"{source}{error}") from None
    except IsADirectoryError:
        raise GolfError(f"{puzzle} is a folder; name a puzzle file") from None
    except OSError as error:
        raise GolfError(f"cannot read {puzzle}: {error.strerror}") from None


def _looks_like_a_path(text: str) -> bool:
    """A missing file should be reported as one, and a mistyped puzzle as one."""
    if "\n" in text or text.startswith("-"):
        return False
    letters = sum(map(str.isalpha, text))
    has_suffix = re.search(r"\.[A-Za-z]\w{1,11}$", text) is not None
    return has_suffix or (letters > 0 and (len(text) < 60 or ("/" in text and letters > 20)))
