"""Boards in the lists and objects of source code or JSON. Nothing is evaluated.

group  what stands between two brackets
find   a board, or the error for a damaged one. The error is passed up and not raised, since a
       better key may follow: a damaged "solution" does not spoil the "puzzle" beside it
item   what a value amounts to: finds, a list of cells, or a scalar such as '8' or 'easy'
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice

from ..._board import Board, BoardError
from ..text.fields import count, fault, refusal, show, split, to_board, value
from ..text.names import Rank, rank
from ..text.syntax import Token
from ..text.titles import holds_many_cells, is_date, is_title
from .lines import from_field, is_marks, is_spaced_out

# The most that a group keeps of anything. Beyond it, a list is no board, and boards flow on.
_HOLD = 200
_NUMBER = re.compile(r"-?[0-9][0-9.]*")
_NUMBER_OR_LETTER = re.compile(rf"{_NUMBER.pattern}|.")


@dataclass(frozen=True)
class Cells:
    """A list or string of cells that is not a board. It may be a row of one."""

    line: int
    fields: Sequence[str]

    @property
    def matters(self) -> bool:
        """Whether there are too many cells for an index, a size or a shape."""
        return len(self.fields) >= 5


Find = Board | BoardError
Item = Find | Cells | str


@dataclass
class _Group:
    line: int
    scalars: list[str] = field(default_factory=list)
    rows: list[Cells] = field(default_factory=list)
    held: list[Find] = field(default_factory=list)  # The finds under the best keys so far.
    held_rank: Rank = Rank.SOLUTION
    missing: BoardError | None = None  # Set when a key promised a board and gave none.
    has_yielded: bool = False


def read(tokens: Iterator[Token], line: int) -> Iterator[Board | Cells]:
    """The boards in the tokens, then the rows that stand in no list and so belong to a grid."""
    group = _Group(line)
    yield from map(_or_raise, _entries(tokens, group))
    yield from map(_or_raise, group.held)
    if len(group.scalars) >= 9 and _are_mostly_cells(group.scalars):
        raise refusal(line, "found cells outside the brackets")
    for row in group.rows:
        if len(row.fields) == 9:
            yield row
        elif row.matters:
            raise refusal(row.line, fault(row.fields))


def _or_raise(find: Find) -> Board:
    if isinstance(find, BoardError):
        raise find
    return find


def _entries(tokens: Iterator[Token], group: _Group) -> Iterator[Find]:
    """Read to the end of the group, passing on the finds that are sure and keeping the rest."""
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
            yield from _unnamed(token, tokens, group)
        if len(group.scalars) + len(group.rows) > _HOLD:
            if _has_rows(group) or _are_mostly_cells(group.scalars):
                yield refusal(group.line, f"this list has over {_HOLD} items, but a board has 81")
            group.scalars, group.rows = [], []


def _unnamed(token: Token, tokens: Iterator[Token], group: _Group) -> Iterator[Find]:
    for item in _value(token, tokens):
        if isinstance(item, str):
            group.scalars.append(item)
        elif isinstance(item, Cells):
            group.rows.append(item)
        else:
            if _has_rows(group):  # What stands before this board was meant as one too.
                yield _board_of_rows(group)
                group.rows = []
            group.has_yielded = True
            yield item


def _named(key: str, token: Token, tokens: Iterator[Token], group: _Group) -> Iterator[Find]:
    """Hold the finds under a key unless a better key has some, and pass on a long list of them."""
    finds = _finds(token, tokens)
    first = list(islice(finds, _HOLD))
    if not first and rank(key) >= Rank.BOARD:
        group.missing = refusal(token.line, f"{show(key)} holds no board")
    if first and rank(key) > group.held_rank:
        group.held, group.held_rank = [], rank(key)
    if rank(key) == group.held_rank:
        group.held += first
    if len(group.held) >= _HOLD and group.held_rank == Rank.SOLUTION:
        group.held = [refusal(token.line, "found a long list of solutions, but no puzzles")]
    elif len(group.held) >= _HOLD:
        yield from chain(group.held, finds)
        group.held, group.has_yielded = [], True
    for _ in finds:
        pass


def _finds(token: Token, tokens: Iterator[Token]) -> Iterator[Find]:
    """The finds in a named value, which cannot be a row of something larger."""
    for item in _value(token, tokens):
        if not isinstance(item, str | Cells):
            yield item
        elif isinstance(item, Cells) and item.matters and token.kind in ("open", "row"):
            yield refusal(item.line, fault(item.fields))


def _value(token: Token, tokens: Iterator[Token]) -> Iterator[Item]:
    if token.kind == "open":
        group = _Group(token.line)
        yield from _entries(tokens, group)
        yield from _closed(group, is_call=token.text.endswith("("))
    elif token.kind == "row":
        yield Cells(token.line, re.findall("[0-9]", token.text))
    else:
        yield _text(token)


def _text(token: Token) -> Item:
    """A string or long word: a whole board, a row, or a scalar."""
    text = token.text[1:-1] if token.kind == "string" else token.text
    if len(text) < 5 or value(text) is not None:
        return text.strip()
    if is_marks(text) or is_spaced_out(text, 81) or holds_many_cells(text):
        try:
            return from_field(text, token.line)
        except BoardError as error:
            return error
    if is_spaced_out(text, 9):
        return Cells(token.line, [mark.strip() for mark in text])
    is_marks_only = re.fullmatch("[-0-9._* |]+", text) and (len(text) == 9 or not is_date(text))
    return Cells(token.line, split(text)) if is_marks_only or not is_title(text) else text


def _closed(group: _Group, is_call: bool) -> Iterator[Item]:
    """What is left to say of a group once all of it has been read."""
    if group.missing and group.held_rank == Rank.SOLUTION and not group.has_yielded:
        yield group.missing
        return
    yield from group.held
    if is_call and len(group.scalars) + len(group.rows) == 1 and not group.has_yielded:
        yield (group.rows or group.scalars)[0]  # As in `np.int64(8)` or `list("850002400")`.
    elif _has_rows(group) or len(group.rows) >= 9:
        yield _board_of_rows(group)
    elif _are_mostly_cells(group.scalars):
        cells = Cells(group.line, group.scalars)
        yield _join([cells], 81) if len(group.scalars) > 20 else cells


def _has_rows(group: _Group) -> bool:
    return any(row.matters for row in group.rows)


def _board_of_rows(group: _Group) -> Find:
    find = _join(group.rows, 9)
    if isinstance(find, BoardError):
        return find
    if len(group.rows) != 9:
        rows = count(len(group.rows), "row")
        return refusal(group.line, f"this list has {rows}, but a board has 9")
    if any(map(_NUMBER.fullmatch, group.scalars)):
        return refusal(group.line, "this list has a cell outside its rows")
    return find


def _join(lists: list[Cells], size: int) -> Find:
    """The values of the lists, each of which must be `size` cells."""
    for cells in lists:
        if len(cells.fields) != size:
            return refusal(cells.line, fault(cells.fields))
    try:
        return to_board([(cells.line, cells.fields) for cells in lists])
    except BoardError as error:
        return error


def _are_mostly_cells(scalars: list[str]) -> bool:
    """Slips such as 10 and -2 count as cells. So do letters, if too many to be variables."""
    slip = _NUMBER_OR_LETTER if len(scalars) >= 8 else _NUMBER
    cells = sum(
        bool(slip.fullmatch(each)) or (value(each) is not None and each not in ("x", "X"))
        for each in scalars
    )
    return 2 * cells > len(scalars)
