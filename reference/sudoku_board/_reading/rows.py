"""The rows of a grid, and what to make of a line like `---------` or `,,,,,,,,`.

Such a filler is either a row of blanks or only a rule or spacing. The rows around it decide.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from .fields import BLANK_MARKS, DELIMITERS, MARK, ROW_LABEL, are_cells, refusal

_FILLERS = ({""}, {"-"}, {"_"}, {"*"})

# Usual places for fillers that are not rows: around bands, and between boards.
_LAYOUTS = ("rrr-rrr-rrr", "-rrr-rrr-rrr-", "rrrrrrrrr-")


class Row(NamedTuple):
    line: int
    text: str
    fields: Sequence[str]
    gap: int  # How far rules and empty lines part it from the row above.

    @property
    def is_filler(self) -> bool:
        return set(self.fields) in _FILLERS

    @property
    def is_from_sheet(self) -> bool:
        return any(
            delimiter in self.text.lstrip("\t") or "\t" * 8 in self.text for delimiter in DELIMITERS
        )


def is_row(fields: Sequence[str]) -> bool:
    """Whether the fields are nine cells, perhaps with a label or empty columns beside them."""
    if len(fields) <= 9:
        return len(fields) == 9 and are_cells(fields)
    filled = [field for field in fields if field]
    if filled and ROW_LABEL.fullmatch(filled[0]):
        del filled[0]
    return len(filled) <= 9 and are_cells(filled)


def without_fillers(rows: list[Row]) -> list[Row]:
    """The rows, less the fillers that are not rows of blanks."""
    if not any(row.is_filler for row in rows):
        return rows
    rows = _keep(rows, _written_like_rows(rows))
    fillers = [row for row in rows if row.is_filler]
    if not fillers:
        return rows
    readings = [_keep(rows, wanted) for wanted in _readings(rows, fillers[0].is_from_sheet)]
    if len({tuple(tuple(row.fields) for row in reading) for reading in readings}) > 1:
        raise refusal(fillers[0].line, "this could be a row of blanks or not; write blanks as 0")
    return readings[0] if readings else rows


def _keep(rows: list[Row], wanted: Sequence[bool]) -> list[Row]:
    """The wanted rows. Each of the others widens the gap that it leaves."""
    kept, gap = [], 0
    for row, is_wanted in zip(rows, wanted, strict=True):
        if is_wanted:
            kept.append(row._replace(gap=row.gap + gap))
        gap = 0 if is_wanted else gap + row.gap + 1
    return kept


def _written_like_rows(rows: list[Row]) -> list[bool]:
    """False for each filler that differs from the sure rows in its blank or its spacing."""
    sure = [row for row in rows if not row.is_filler]
    blanks = {field for row in sure for field in row.fields} & {"", *BLANK_MARKS}
    shapes = {_shape(row) for row in sure}

    def fits(filler: Row) -> bool:
        blank = filler.fields[0]
        same_blank = not blanks or blank in blanks
        return same_blank and (not blank or not shapes or _shape(filler) in shapes)

    return [not row.is_filler or fits(row) for row in rows]


def _shape(row: Row) -> str:
    return re.sub(MARK, ".", " ".join(row.text.split()))


def _readings(rows: list[Row], is_sheet: bool) -> list[list[bool]]:
    """The likeliest ways to choose whole boards from the rows. More than one is a doubt."""
    sure = [not row.is_filler for row in rows]
    if len(rows) == 10 and not sure[0] and rows[1].gap and not rows[2].gap:
        return [[False] + [True] * 9]  # The empty header of a Markdown table.
    if len(rows) == 9:
        return []
    laid_out, trimmed = list(_by_layout(sure)), list(_by_trimming(sure))
    if not any(sure):
        is_spacing = len(rows) < 5 or (is_sheet and len(rows) % 9 != 0)
        return [sure] if is_spacing else laid_out
    if is_sheet and _only_between_boards(sure):
        return [sure]
    if laid_out or trimmed:
        return laid_out + trimmed if is_sheet else laid_out or trimmed[: len(rows) % 9 * 9]
    return [sure] if (sum(sure) == 9 and len(rows) < 18) or _only_between_boards(sure) else []


def _by_layout(sure: list[bool]) -> Iterator[list[bool]]:
    for layout in _LAYOUTS:
        wanted = [layout[index % len(layout)] == "r" for index in range(len(sure))]
        fits = all(is_wanted for is_wanted, is_sure in zip(wanted, sure, strict=True) if is_sure)
        if fits and len(sure) > 10 and sum(wanted) % 9 == 0:
            yield wanted


def _by_trimming(sure: list[bool]) -> Iterator[list[bool]]:
    """Each run of nine rows that leaves out only fillers."""
    if not any(sure):
        return
    first, last = sure.index(True), len(sure) - 1 - sure[::-1].index(True)
    for start in range(max(last - 8, 0), min(first, len(sure) - 9) + 1):
        yield [start <= index < start + 9 for index in range(len(sure))]


def _only_between_boards(sure: list[bool]) -> bool:
    return bool(re.fullmatch("(?:0|1{9})*", "".join("01"[is_sure] for is_sure in sure)))
