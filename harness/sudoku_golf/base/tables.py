"""Tables for a terminal and for Markdown.

A scoreboard is committed and compared byte for byte, so no library's version may have a say in it.
"""

from collections.abc import Callable, Iterable, Sequence

from .text import width

Rows = Iterable[Sequence[object]]


def plain_table(headings: Sequence[str], rows: Rows) -> str:
    """A heading that starts with ">" aligns its column to the right."""
    top, *body = _padded(headings, rows, width)
    rule = ["-" * len(heading) for heading in top]
    return "\n".join("  ".join(cells).rstrip() for cells in (top, rule, *body))


def markdown_table(headings: Sequence[str], rows: Rows) -> str:
    """Its cells are Markdown already. They are padded by length, as widths change with Unicode."""
    top, *body = _padded(headings, rows, len)
    dashes = ["-" * (len(heading) + 1) for heading in top]
    rule = [f"{d}:" if h[:1] == ">" else f":{d}" for h, d in zip(headings, dashes, strict=True)]
    lines = [f"| {' | '.join(cells)} |" for cells in (top, *body)]
    return "\n".join([lines[0], f"|{'|'.join(rule)}|", *lines[1:]])


def _padded(headings: Sequence[str], rows: Rows, size: Callable[[str], int]) -> list[list[str]]:
    table = [[heading.lstrip(">") for heading in headings], *([*map(str, row)] for row in rows)]
    for at, heading in enumerate(headings):
        room = max(len(table[0][at]) + 2, *(size(cells[at]) for cells in table))
        for cells in table:
            gap = " " * (room - size(cells[at]))
            cells[at] = gap + cells[at] if heading[:1] == ">" else cells[at] + gap
    return table
