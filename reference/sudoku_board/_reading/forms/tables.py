"""A table with a header, in which one column holds a puzzle in every record."""

from collections.abc import Generator
from itertools import chain
from typing import NamedTuple

from ..._board import Board
from .. import limits
from ..text.fields import DELIMITERS, PADDING, refusal, show, split
from ..text.names import Rank, rank
from ..text.source import Source
from ..text.titles import holds_many_cells, is_comment, is_rule
from .lines import from_field, from_marks, is_cut_short, is_plain, runs
from .rows import is_row


class Table(NamedTuple):
    header: str
    delimiter: str
    width: int  # The number of fields in the first record.
    column: int  # Where the puzzles are, and what that column is called.
    name: str


def find(header: str, first_record: str) -> Table | None:
    """The table that these two lines begin, if they begin one."""
    delimiters = [each for each in DELIMITERS + "|" if each in header]
    if not delimiters or first_record.lstrip().startswith(("[", "{")):
        return None
    if len(first_record) > limits.PLAIN_LINE_LENGTH or is_row(split(first_record)):
        return None
    for delimiter in delimiters:
        if delimiter + " " in header and not holds_many_cells(first_record):
            continue  # A title such as 'Puzzle, easy'.
        names, record = _loosely(header, delimiter), _loosely(first_record, delimiter)
        if first_record.count('"') % 2:  # The record goes on in the next line.
            record += [""] * (len(names) - len(record))
        column = _puzzle_column(names, record) if len(record) >= max(len(names) - 1, 2) else None
        if column is not None:
            return Table(header, delimiter, len(record), column, names[column])
    return None


def boards(table: Table, first_record: str, source: Source) -> Generator[Board, None, str]:
    """The puzzle of each record. Returns the first line that is no part of the table."""
    header, delimiter, width, column, name = table
    for line in chain([first_record], source.lines):
        record = _quoted(line, delimiter, source) if '"' in line else line.split(delimiter)
        if len(record) == width > column and is_plain(record[column]) and line[0] not in "#/":
            yield from_marks(record[column])
        elif line == header or is_rule(line) or is_comment(line) or _is_total(record):
            continue
        elif (len(record) == 1 and not is_cut_short(line)) or _is_header(record):
            return line
        elif column >= len(record) or not (field := record[column].strip(PADDING + "=")):
            raise refusal(source.number, f"the column {show(name)} is empty")
        else:
            board = from_field(field, source.number)
            if len(record) != width and 0 not in board:  # The solution may have slid over.
                raise refusal(source.number, f"found {len(record)} fields, but expected {width}")
            yield board
    return ""


def _puzzle_column(names: list[str], record: list[str]) -> int | None:
    """The best named of the columns that hold a board, or None if the names do not decide."""
    ranks = [rank(name) for name in names]
    holding = [index for index, field in enumerate(record[: len(names)]) if _holds_board(field)]
    best = max((ranks[index] for index in holding), default=Rank.SOLUTION)
    if best == Rank.SOLUTION and _is_header(names):  # The first puzzle is missing or damaged.
        is_record = max(ranks) == Rank.PUZZLE and len(record) <= len(names) + 1
        return ranks.index(max(ranks)) if holding or is_record else None
    chosen = [index for index in holding if ranks[index] == best]
    # A column with no telling name counts only if the line above has the shape of a header.
    is_named = best != Rank.OTHER or (len(names) == len(record) and all(names[1:]))
    return chosen[0] if len(chosen) == 1 and is_named else None


def _holds_board(field: str) -> bool:
    return bool(runs(field)) or (len(field) > 81 and holds_many_cells(field))


def _is_header(fields: list[str]) -> bool:
    names = [field for field in fields if field.strip()]
    if len(names) < 2 or any(name[0].isdigit() or _holds_board(name) for name in names):
        return False
    return max(map(rank, names)) >= Rank.BOARD


def _is_total(record: list[str]) -> bool:
    label = record[0].strip(PADDING + ":").lower()
    return label in ("total", "sum") and not any(map(is_plain, record))


def _loosely(line: str, delimiter: str) -> list[str]:
    """The fields of one line, even if a quote in it is never closed."""
    import csv

    try:
        fields = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
    except csv.Error:
        return []
    return [field.strip(PADDING) for field in fields]


def _quoted(line: str, delimiter: str, source: Source) -> list[str]:
    """The fields of a record with quotes, between which it may run on over more lines."""
    import csv

    start = source.number
    lines = (each + "\n" for each in chain([line], source.lines))
    is_open = line.count('"') % 2 == 1
    try:
        return next(csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=is_open))
    except csv.Error:
        raise refusal(start, "a quoted field is not closed, or is too long") from None
