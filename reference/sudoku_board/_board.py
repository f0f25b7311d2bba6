"""What a board is, and how a caller's cells become one.

cell    an index from 0 to 80, row by row from the top left
board   81 values: a digit from 1 to 9, or 0 for a blank
region  the 9 cells of one row, column or box
"""

import operator
import reprlib
from collections.abc import Iterable, Mapping, Set
from itertools import combinations, islice
from numbers import Real
from os import PathLike
from typing import Any, SupportsIndex, cast

Board = tuple[int, ...]
Region = tuple[int, ...]
Value = SupportsIndex | float | str | None
Cells = Iterable[Value] | Iterable[Iterable[Value]]

ROWS: tuple[Region, ...] = tuple(tuple(range(start, start + 9)) for start in range(0, 81, 9))
COLUMNS: tuple[Region, ...] = tuple(tuple(range(start, 81, 9)) for start in range(9))
BOXES: tuple[Region, ...] = tuple(
    tuple(9 * (top + down) + left + across for down in range(3) for across in range(3))
    for top in (0, 3, 6)
    for left in (0, 3, 6)
)
REGIONS = ROWS + COLUMNS + BOXES


class BoardError(ValueError):
    """The input is not a board. The message names the count, the cell or the line at fault."""

    __module__ = "sudoku_board"


def place(cell: int) -> str:
    """Where a cell is, as people count: 'row 1, column 1' for cell 0."""
    return f"row {cell // 9 + 1}, column {cell % 9 + 1}"


def conflicts(cells: Cells) -> list[tuple[int, int]]:
    """The pairs of cells that share a region and a digit, each once, in order."""
    board = to_board(cells)
    return sorted(
        {
            pair
            for region in REGIONS
            for pair in combinations([cell for cell in region if board[cell]], 2)
            if board[pair[0]] == board[pair[1]]
        }
    )


def to_board(cells: Cells) -> Board:
    """The cells as a board. An integer outside 0 to 9 is refused."""
    values = to_integers(cells)
    if min(values) < 0 or max(values) > 9:
        cell = next(cell for cell, value in enumerate(values) if not 0 <= value <= 9)
        raise _bad_cell(cell, values[cell], "a digit from 1 to 9, or 0 for a blank")
    return values


def to_integers(cells: Cells) -> tuple[int, ...]:
    """81 plain ints of any size, from 81 values, 9 rows of 9, or a string of 81 digits."""
    if type(cells) in (tuple, list) and _are_81_ints(cells):
        return cast(Board, tuple(cells))
    refuse_file(cells, expected="cells")
    taken: list[Any] = []
    try:
        items = taken = _take(cells, 81)
        if items and not isinstance(cells, str) and _is_row(items[0]):
            items = _join_rows(items)
        if len(items) != 81:
            raise BoardError(f"a board has 81 cells, but got {_count(cells, items, 81)}")
        return tuple(_integer(cell, item) for cell, item in enumerate(items))
    except BoardError as error:
        if hint := _parse_hint(cells, taken):
            raise BoardError(f"{error}; {hint}") from None
        raise


def refuse_file(given: object, expected: str) -> None:
    """Raise a BoardError that names `read` if the argument is a path or an open file."""
    if isinstance(given, PathLike) or callable(getattr(given, "read", None)):
        kind = type(given).__name__
        raise BoardError(f"expected {expected}, but got {kind}; use read for a path or binary file")


def _parse_hint(cells: Cells, items: list[Any]) -> str:
    """Return advice to use `parse` if the refused cells look like formatted text, else ""."""
    if isinstance(cells, str):
        return "use parse for other text" if _is_formatted(cells.strip()) else ""
    lines = [item for item in items if isinstance(item, str)]
    if any(len(line) >= 9 for line in lines) and any(map(_is_formatted, lines)):
        return "for lines of text, join them with newlines and use parse"
    return ""


def _is_formatted(text: str) -> bool:
    """Return true if the text has anything besides digits and dots."""
    return bool(text.strip("0123456789."))


def _are_81_ints(items: Any) -> bool:
    return len(items) == operator.countOf(map(type, items), int) == 81


def _take(items: Any, wanted: int) -> list[Any]:
    """At most one item more than wanted, so that an endless iterator is refused at once."""
    if isinstance(items, str):
        if " " in (text := items.strip()[: wanted + 1]):
            raise BoardError("a string of cells is only digits and dots")
        return list(text)
    if hasattr(items, "columns") and hasattr(items, "to_numpy"):
        items = items.to_numpy()  # Iterating over a DataFrame gives its columns or their names.
    if isinstance(items, bytes | bytearray) and max(items, default=0) > 9:
        raise BoardError("got bytes that look like text; use parse, or decode them first")
    if not _is_ordered(items):
        raise BoardError(f"a board is 81 cells in order, or 9 rows of 9, but got {_show(items)}")
    return list(islice(items, wanted + 1))


def _is_ordered(items: Any) -> bool:
    try:
        iter(items)
    except TypeError:
        return False
    return not isinstance(items, Mapping | Set)


def _is_row(item: object) -> bool:
    return len(item) == 9 if isinstance(item, str) else _is_ordered(item)


def _join_rows(rows: list[Any]) -> list[Any]:
    if len(rows) != 9:
        count = len(rows) if len(rows) <= 81 else "more than 81"
        raise BoardError(f"a board has 9 rows, but got {count}")
    items = []
    for number, row in enumerate(rows, 1):
        if not _is_ordered(row):
            raise BoardError(f"row {number} is {_show(row)}, but should be 9 cells")
        taken = _take(row, 9)
        if len(taken) != 9:
            raise BoardError(f"a row has 9 cells, but row {number} has {_count(row, taken, 9)}")
        items += taken
    return items


def _count(items: Any, taken: list[Any], wanted: int) -> str:
    """How many items there are, as far as that is known without reading on."""
    if len(taken) <= wanted:
        return str(len(taken))
    try:
        return str(len(items.strip() if isinstance(items, str) else items))
    except (TypeError, OverflowError):
        return f"{len(taken)} or more"


_CHARACTERS = dict.fromkeys([".", " ", ""], 0) | {str(digit): digit for digit in range(10)}
# The types of None, pandas.NA and numpy.ma.masked, by name so that neither package is imported.
_MISSING = ("NoneType", "NAType", "MaskedConstant")


def _integer(cell: int, item: Any) -> int:
    if type(item) is int:
        return item
    if isinstance(item, str) and item in _CHARACTERS:
        return _CHARACTERS[item]
    if type(item).__name__ in _MISSING:
        return 0
    if not isinstance(item, bool):
        try:
            return int(operator.index(item))
        except TypeError:
            pass
        if isinstance(item, Real) and item != item:  # NaN
            return 0
        if isinstance(item, Real) and abs(item) != float("inf") and item % 1 == 0:
            return int(cast(float, item))
    raise _bad_cell(cell, item, "an integer, or a blank")


def _bad_cell(cell: int, item: object, wanted: str) -> BoardError:
    return BoardError(f"cell {cell} ({place(cell)}) is {_show(item)}, but should be {wanted}")


def _show(item: object) -> str:
    try:
        return reprlib.repr(item)
    except ValueError:  # Python will not print an int of thousands of digits.
        return "a huge number"
