"""Boards in the lists and objects of source code or JSON. Nothing is evaluated.

group  what stands between two brackets
find   a board, or the error for a damaged one. The error is held and not raised, since a
       better key may follow: a damaged "solution" does not spoil the "puzzle" beside it
"""

import re
from collections.abc import Generator, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import NamedTuple

from .._board import Board, BoardError
from .fields import count, fault, refusal, show, split, to_cells, value
from .lines import from_field, is_marks, is_spaced_out
from .names import Rank, rank
from .syntax import Token
from .titles import holds_many_cells, is_title

Find = Board | BoardError

# The most that a group keeps of anything. Beyond it, a list is no board and boards flow on.
_HOLD = 200
_CELL_LIKE = re.compile(r"-?[0-9.]+|.")


class Cells(NamedTuple):
    """A list or string of cells that is not a board. It may be a row of one."""

    line: int
    fields: Sequence[str]


Leftover = str | Cells | None
Finds = Generator[Find, None, Leftover]


@dataclass
class _Group:
    line: int
    scalars: list[str] = field(default_factory=list)
    rows: list[Cells] = field(default_factory=list)
    held: list[Find] = field(default_factory=list)
    held_rank: Rank = Rank.SOLUTION
    missing: BoardError | None = None  # Set when a key promised a board and gave none.
    has_finds: bool = False


def read(tokens: Iterator[Token], line: int) -> Iterator[Board | Cells]:
    """The boards in the tokens, then the rows that stand in no list and so belong to a grid."""
    group = _Group(line)
    for find in chain(_entries(tokens, group), _held(group)):
        if isinstance(find, BoardError):
            raise find
        yield find
    if _is_cells(group.scalars) and len(group.scalars) >= 9:
        raise refusal(line, "found cells outside the brackets")
    for row in filter(_matters, group.rows):
        if len(row.fields) != 9:
            raise refusal(row.line, fault(row.fields))
        yield row


def _held(group: _Group) -> Iterator[Find]:
    yield from group.held


def _entries(tokens: Iterator[Token], group: _Group) -> Iterator[Find]:
    """Read to the end of the group, passing on what is sure and keeping the rest in it."""
    key = None
    for token in tokens:
        if token.kind == "close":
            return
        if token.kind == "key":
            key = token.text.strip("\"'")
        elif key is not None:
            yield from _named(key, token, tokens, group)
            key = None
        elif token.kind == "word" and len(token.text) < 20:
            group.scalars.append(token.text)
        else:
            yield from _unnamed(_value(token, tokens), group)
        if len(group.scalars) > _HOLD or len(group.rows) > _HOLD:
            yield from _overflow(group)


def _overflow(group: _Group) -> Iterator[Find]:
    if _is_cells(group.scalars) or any(map(_matters, group.rows)):
        yield refusal(group.line, f"this list has over {_HOLD} items, but a board has 81 or 9 rows")
    group.scalars, group.rows = [], []


def _unnamed(finds: Finds, group: _Group) -> Iterator[Find]:
    while True:
        try:
            find = next(finds)
        except StopIteration as stop:
            if isinstance(stop.value, Cells):
                group.rows.append(stop.value)
            elif stop.value is not None:
                group.scalars.append(stop.value)
            return
        group.has_finds = True
        yield find


def _named(key: str, token: Token, tokens: Iterator[Token], group: _Group) -> Iterator[Find]:
    """Keep the finds under a key if no key so far was better, and pass on a long list of them."""
    finds = _whole_value(token, tokens)
    first = list(islice(finds, _HOLD))
    if not first:
        if rank(key) >= Rank.BOARD:
            group.missing = refusal(token.line, f"{show(key)} holds no board")
        return
    if rank(key) > group.held_rank:
        group.held, group.held_rank = [], rank(key)
    if rank(key) == group.held_rank:
        group.held += first
        if len(group.held) >= _HOLD and rank(key) == Rank.SOLUTION:
            group.held = [refusal(token.line, f"{show(key)} is too long to read as puzzles")]
        elif len(group.held) >= _HOLD:
            group.has_finds = True
            yield from chain(group.held, finds)
            group.held = []
    for _ in finds:
        pass


def _whole_value(token: Token, tokens: Iterator[Token]) -> Iterator[Find]:
    """The finds in a value that cannot be a row of something larger."""
    leftover = yield from _value(token, tokens)
    if token.kind != "string" and isinstance(leftover, Cells) and _matters(leftover):
        yield refusal(leftover.line, fault(leftover.fields))


def _value(token: Token, tokens: Iterator[Token]) -> Finds:
    if token.kind == "row":
        return Cells(token.line, re.findall("[0-9]", token.text))
    if token.kind == "open":
        return (yield from _group(token, tokens))
    text = token.text[1:-1] if token.kind == "string" else token.text
    if len(text) > 1 and value(text) is None:
        if is_marks(text) or is_spaced_out(text, 81) or holds_many_cells(text):
            yield _find_in_text(text, token.line)
            return None
        if is_spaced_out(text, 9):
            return Cells(token.line, [mark.strip() for mark in text])
        if token.kind == "string" and _is_row_text(text):
            return Cells(token.line, split(text))
    return text.strip()


def _is_row_text(text: str) -> bool:
    return len(text) >= 5 and (not is_title(text) or bool(re.fullmatch("[-0-9._* |]{9,}", text)))


def _find_in_text(text: str, line: int) -> Find:
    try:
        return from_field(text, line)
    except BoardError as error:
        return error


def _group(opening: Token, tokens: Iterator[Token]) -> Finds:
    group = _Group(opening.line)
    yield from _entries(tokens, group)
    if group.missing and group.held_rank == Rank.SOLUTION and not group.has_finds:
        yield group.missing
        return None
    yield from group.held
    is_call = opening.text.endswith("(")
    if is_call and len(group.scalars) + len(group.rows) == 1 and not group.has_finds:
        return (group.rows or group.scalars)[0]  # As in `np.int64(8)` or `list("850002400")`.
    if any(map(_matters, group.rows)) or len(group.rows) >= 9:
        yield _find_in_rows(group)
    elif _is_cells(group.scalars) and len(group.scalars) > 20:
        yield _find_in_cells([Cells(group.line, group.scalars)], 81)
    elif _is_cells(group.scalars):
        return Cells(group.line, group.scalars)
    return None


def _find_in_rows(group: _Group) -> Find:
    find = _find_in_cells(group.rows, 9)
    if isinstance(find, BoardError):
        return find
    if len(group.rows) != 9:
        rows = count(len(group.rows), "row")
        return refusal(group.line, f"this list has {rows}, but a board has 9")
    if any(map(_CELL_LIKE.fullmatch, group.scalars)):
        return refusal(group.line, "this list has a cell outside its rows")
    return find


def _find_in_cells(lists: Iterable[Cells], size: int) -> Find:
    board: Board = ()
    for line, fields in lists:
        if len(fields) != size:
            return refusal(line, fault(fields))
        try:
            board += to_cells(fields, line)
        except BoardError as error:
            return error
    return board


def _is_cells(scalars: list[str]) -> bool:
    """Whether most of the scalars are cells, or slips for cells such as 10, -1 and x."""
    cells = sum(value(each) is not None or bool(_CELL_LIKE.fullmatch(each)) for each in scalars)
    return 2 * cells > len(scalars)


def _matters(cells: Cells) -> bool:
    """Whether there are too many cells for an index, a size or a shape."""
    return len(cells.fields) >= 5
