"""Which of a table's columns, or of an object's keys, holds the puzzle."""

import re
from enum import IntEnum
from functools import lru_cache


class Rank(IntEnum):
    """Of several named boards, those with the highest rank are read."""

    SOLUTION = 0
    OTHER = 1
    BOARD = 2
    PUZZLE = 3


_PATTERNS = {
    Rank.SOLUTION: r".*(solution|(?<!un)solved|answer).*",
    Rank.PUZZLE: r"(sudoku)?(puzzle|quiz|quizze|question|problem|unsolved)s?"
    r"(string|str|data|grid|board)?",
    Rank.BOARD: r"(sudoku)?(sudoku|board|grid|cell)s?(string|str|data)?",
}


@lru_cache(maxsize=256)
def rank(name: str) -> Rank:
    letters = re.sub("[^a-z0-9]", "", name[:64].lower())
    matches = (rank for rank, pattern in _PATTERNS.items() if re.fullmatch(pattern, letters))
    return next(matches, Rank.OTHER)
