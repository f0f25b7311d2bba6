"""How a line is cut into fields, and which fields are cells.

field  a piece of a line, such as '8', '8.0', '' or 'easy'
mark   a cell written as one character
"""

import re
from collections.abc import Sequence, Set

from ..._board import Board, BoardError

BLANK_MARKS = "0._-*xX"
MARK = "[0-9._*xX-]"
DELIMITERS = "\t;,"
PADDING = " \t\"'`“”‘’"
BAR = re.compile("[|:!¦│┃║┆┊╎]")
ROW_LABEL = re.compile(r"(?i)\**(?:(?:r|row ?)?([0-9])|([a-j]))\**")

_VALUES = {
    **{str(digit): digit for digit in range(10)},
    **dict.fromkeys([*BLANK_MARKS, "", " ", "-1"], 0),
    **dict.fromkeys(["none", "null", "nil", "undefined", "nan", "np.nan", "na"], 0),
}
_DRESSED_DIGIT = re.compile(r"([0-9])(?:[.,]0*)?(?:[eE]\+?0+)?|\*\*([0-9])\*\*")
_DRESSED_MINUS_ONE = re.compile(r"-1(?:[.,]0*)?(?:[eE]\+?0+)?")
# These are blanks only on a board with no other kind. Beside a 0 or a dot they are likelier slips.
_SOLE_BLANKS = {"x": "x", "X": "x", " ": " ", "-1": "-1"}
_TOKEN = re.compile(r"""[^\s,;:|!¦/\\=&#"'`“”‘’<>()\[\]{}─-╿]+""")
_ROW_BREAK = re.compile(r"(?:\\r)?\\n|\n|\],? ?\[")

# Where the cells of a box stand when its blanks are spaces, by the width of the box.
_BOX_LAYOUTS = {3: "(.)(.)(.)", 5: "(.) (.) (.)", 7: " (.) (.) (.) ", 9: " (.)  (.)  (.) "}


def refusal(line: int, cause: str) -> BoardError:
    return BoardError(f"line {line}: {cause}")


def no_board(line: int) -> BoardError:
    return refusal(line, "found no board: expected 81 cells, or 9 rows of 9")


def show(text: str) -> str:
    """A piece of the input, short and safe to print."""
    return repr(text if len(text) <= 24 else text[:24] + "…")


def value(field: str) -> int | None:
    """The digit in a field, 0 for a blank, or None if the field is not a cell."""
    if field in _VALUES:
        return _VALUES[field]
    if match := _DRESSED_DIGIT.fullmatch(field):
        return int(match[1] or match[2])
    return 0 if _DRESSED_MINUS_ONE.fullmatch(field) else _VALUES.get(field.lower())


def are_cells(fields: Sequence[str]) -> bool:
    return None not in map(value, fields)


def to_board(rows: Sequence[tuple[int, Sequence[str]]]) -> Board:
    """The values of all the fields of a board, given in rows that each come with their line."""
    everything = [field for _, fields in rows for field in fields]
    if strays := _strays(everything):
        line, fields = next(row for row in rows if not strays.isdisjoint(row[1]))
        raise refusal(line, fault(fields, strays))
    return tuple(value(field) or 0 for field in everything)


def _strays(fields: Sequence[str]) -> Set[str]:
    """Those of a board's fields that cannot be its cells."""
    values = {field: value(field) for field in set(fields)}
    kinds = {field: _SOLE_BLANKS.get(field[:2]) for field in values if values[field] == 0}
    is_mixed = len(set(kinds.values())) > 1
    others = {field for field in values if values[field] is None}
    return others or {field for field in kinds if kinds[field] and is_mixed}


def fault(fields: Sequence[str], strays: Set[str] = frozenset()) -> str:
    """Why these fields are neither a row nor a board."""
    strays = strays or _strays(fields)
    for position, field in enumerate(fields, 1):
        if field in strays:
            cell = f"cell {position} is {show(field)}"
            if value(field) is None:
                return f"{cell}, but should be a digit from 1 to 9 or a blank"
            return f"{cell}, which is a blank only if all the blanks are written that way"
    return f"found {count(len(fields), 'cell')}, but a row has 9 and a board has 81"


def count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def tokens(text: str) -> list[str]:
    """The text without its spaces, punctuation and box lines."""
    return _TOKEN.findall(text)


def split(line: str) -> list[str]:
    """The fields of a line, by the first of these that it has: delimiters, bars, spaces."""
    return _delimited(line) or _barred(line.strip()) or _ungrouped(tokens(line))


def split_board(text: str) -> list[str]:
    """Like `split`, but nine rows of nine that share the text give their 81 fields."""
    text = text.strip("[] ")
    parts = _ROW_BREAK.split(text)
    rows = [part for part in parts if part.strip()] if len(parts) > 1 else split(text)
    if len(rows) == 9 and len(rows[0]) >= 8:
        fields = [split(row) for row in rows]
        if all(len(row) == 9 for row in fields):
            return [field for row in fields for field in row]
    return rows


def _delimited(line: str) -> list[str] | None:
    delimiter = next((each for each in DELIMITERS if line.count(each) >= 8), None)
    if delimiter is None:
        return None
    fields = [field.strip(PADDING + ",") for field in line.split(delimiter)]
    filled = [field for field in fields if field]
    # Where blanks are written out, a delimiter at the end of the line does not add one.
    has_blanks = not set(BLANK_MARKS).isdisjoint(filled[1:])
    if fields[: len(filled)] == filled and (has_blanks or len(filled) == 81):
        return filled
    return fields


def _barred(line: str) -> list[str] | None:
    """The fields of a drawn row, in which a blank may be nothing but space."""
    parts = BAR.split(line.replace(" ||", " |").replace("|| ", "| ") if "| " in line else line)
    if len(parts) > 3 and not parts[-1] and (not parts[0] or len(parts) in (5, 11)):
        parts = parts[:-1] if parts[0] else parts[1:-1]
    if len(parts) == 3:
        return _by_position(parts)
    fields = [part.strip() for part in parts]
    return fields if len(fields) >= 9 and not any(" " in field for field in fields[1:]) else None


def _by_position(boxes: list[str]) -> list[str] | None:
    """The fields of a row like `| 8 5   |     2 | 4     |`."""
    left, middle, right = boxes
    width = len(middle)
    if width not in _BOX_LAYOUTS or not set(BLANK_MARKS).isdisjoint("".join(boxes)):
        return None
    row = "|".join([left.rjust(width), middle, right.ljust(width)])
    match = re.fullmatch(r"\|".join([_BOX_LAYOUTS[width]] * 3), row)
    return [mark.strip() for mark in match.groups()] if match else None


def _ungrouped(groups: list[str]) -> list[str]:
    """'850 002 400' as nine fields. Uneven groups stay whole, so a 10 is never a 1 and a 0."""
    label = groups[:1] if len(groups) in (2, 4) and ROW_LABEL.fullmatch(groups[0]) else []
    rest = groups[len(label) :]
    sizes = set(map(len, rest))
    if len(groups) == 1 or (sizes in ({3}, {9}, {27}) and not are_cells(rest)):
        return [*label, *"".join(rest)]
    return groups
