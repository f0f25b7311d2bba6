"""An expected and an actual result, side by side, with a mark at the first difference."""

from typing import Any

from ..base.text import clip, plural, visible, visible_lines, width
from .difference import parting

MOST_LINES = 22
_PANE = 37  # so that two fit in 80 columns


def as_grids(expected: Any, actual: Any) -> tuple[str, str] | None:
    """Both as text in even columns, if both are grids of numbers, and differ as that."""
    if not (_is_grid(expected) and _is_grid(actual)):
        return None
    grids = [[[str(cell) for cell in row] for row in grid] for grid in (expected, actual)]
    size = max((len(cell) for grid in grids for row in grid for cell in row), default=1)
    gap = "" if size == 1 and 2 * len(expected[0]) > _PANE + 1 else " "
    left, right = (
        "\n".join(gap.join(cell.rjust(size) for cell in row) for row in grid) for grid in grids
    )
    return (left, right) if left != right else None


def _is_grid(value: Any) -> bool:
    return (
        isinstance(value, list | tuple)
        and all(isinstance(row, list | tuple) for row in value)
        and any(value)
        and all(isinstance(n, int | float) and abs(n) < 10**12 for row in value for n in row)
    )


def side_by_side(expected: str, actual: str, rows: int, mark: bool = True) -> list[str]:
    """At most this many rows of each, and as many columns as fit, around the first difference."""
    index, marked, column = parting(expected, actual) if mark else (0, 0, 0)
    left, right = _lines(expected), _lines(actual)
    marked = min(marked, max(len(left), len(right)) - 1)
    # From here on a column is one of the visible line, which may have a long sign for a character.
    column = len(visible(expected[index - column : index]))
    is_wide = max(map(len, left)) > _PANE
    if is_wide and (skipped := column - _PANE // 2 if column >= _PANE - 2 else 0):
        left, right = (
            ["…" + line[skipped + 1 :] if line[skipped:] else "" for line in side]
            for side in (left, right)
        )
        column -= skipped
    pane = min(_PANE, max(len("expected"), *map(width, left)))
    length = max(len(left), len(right))
    first = 0 if marked < rows - 1 else max(0, min(marked - rows // 2, length - rows))
    last = min(length, first + rows)
    digits = max(2, len(str(last)))
    margin = " " * (digits + 2)

    lines = [f"{margin}{'expected':{pane}}  actual"]
    for number in range(first, last):
        wanted, got = (side[number] if number < len(side) else "" for side in (left, right))
        wanted, got = clip(wanted, _PANE), clip(got, _PANE if is_wide else 2 * _PANE)
        is_marked = mark and number == marked
        padding = " " * (pane - width(wanted))
        lines.append(
            f"{'>' if is_marked else ' '}{number + 1:{digits}} {wanted}{padding}  {got}".rstrip()
        )
        if is_marked:
            caret = " " * width(wanted[:column]) + "^"
            lines.append(margin + caret.ljust(pane + 2) + caret)
    if last < length:
        lines.append(f"{margin}{'':{pane}}  … and {plural(length - last, 'more line')}")
    return lines


def _lines(text: str) -> list[str]:
    lines = visible_lines(text)
    if text.endswith("\n"):
        lines[-2:] = [lines[-2] + "␊"]
    return lines
