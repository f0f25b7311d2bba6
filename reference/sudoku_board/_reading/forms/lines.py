"""A board on one line, perhaps beside a name, a rating or its solution."""

import re

from ..._board import Board
from ..text.fields import (
    BLANK_MARKS,
    are_cells,
    fault,
    refusal,
    split_board,
    to_board,
    tokens,
)
from ..text.titles import is_date, is_mostly_cells

is_marks = re.compile("[0-9._*-]{81}|[1-9xX]{81}").fullmatch
is_plain = re.compile("[0-9.]{81}").fullmatch

_is_sure_run = re.compile("[0-9.xX]{81}").fullmatch  # unlike 81 dashes, which may be a rule
_VALUES = bytes.maketrans(
    f"123456789{BLANK_MARKS}".encode(), bytes([*range(1, 10)] + [0] * len(BLANK_MARKS))
)
_NAME = re.compile(r"^\s*+[A-Za-z][\w ]*+[:=]")
_PART_WITH_X = "(?=.*[xX]{2})(?=.*[1-9])[1-9xX]{5,80}"  # unlike the title 16x16
_CUT_SHORT = re.compile(f"[0-9._*-]{{5,80}}|{_PART_WITH_X}")
_FRAGMENT = re.compile(rf"(?=0{{3}}|.*\.\.|.{{9}})[0-9._*-]+|{_PART_WITH_X}")


def from_marks(marks: str) -> Board:
    """The board for a string that `is_marks`."""
    return tuple(marks.encode().translate(_VALUES))


def from_field(text: str, line: int) -> Board:
    """The board in a text that must be one board and nothing else."""
    if is_marks(text):
        return from_marks(text)
    fields = list(text) if is_spaced_out(text, 81) else split_board(text)
    if len(fields) != 81:
        raise refusal(line, fault(fields))
    return to_board([(line, [field.strip() for field in fields])])


def is_spaced_out(text: str, size: int) -> bool:
    """Whether the text is `size` digits and spaces, each of them one cell."""
    return len(text) == size and not text.strip(" 123456789")


def runs(text: str) -> list[str]:
    """The tokens that are, or were meant to be, a board of 81 marks."""
    return [
        token
        for token in tokens(text)
        if len(token) >= 40 and (_is_sure_run(token) or is_mostly_cells(token))
    ]


def from_runs(found: list[str], line: int, previous: str) -> Board:
    """The puzzle among the runs of one line. The others must be full boards: its solutions."""
    for run in found:
        if not is_marks(run):
            raise refusal(line, fault(run))
    boards = set(map(from_marks, found))
    puzzles = [board for board in boards if 0 in board] or list(boards)
    if len(puzzles) > 1:
        raise refusal(line, "found several puzzles; keep one, or head its column 'puzzle'")
    if 0 not in puzzles[0] and len(found) < len(runs(previous)):
        raise refusal(line, "found a solution, but no puzzle beside it as on the line before")
    return puzzles[0]


def from_separate_cells(text: str, line: int) -> Board | None:
    """The board in a line of 81 fields, or of 9 rows."""
    fields = split_board(_NAME.sub("", text))
    return to_board([(line, fields)]) if len(fields) == 81 and are_cells(fields) else None


def is_cut_short(line: str) -> bool:
    """Whether a line in a list of puzzles is too many marks for a number, too few for a board."""
    return bool(_CUT_SHORT.fullmatch(line.strip())) and not is_date(line)


def fragment(text: str, previous: str) -> str | None:
    """What is left of a puzzle that was cut short, in the place where the line before had one."""
    for token, above in zip(tokens(text), tokens(previous), strict=False):
        if (
            is_marks(above)
            and not is_date(token)
            and (_FRAGMENT.fullmatch(token) or is_cut_short(text))
        ):
            return token
    return None
