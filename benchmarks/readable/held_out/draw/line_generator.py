from collections.abc import Iterator
from typing import NamedTuple


class Frame(NamedTuple):
    start: str
    inner: str
    outer: str
    stop: str


def assemble(pieces: list[str], frame: Frame) -> str:
    """Put nine pieces side by side, with the right joint between each pair."""
    text = frame.start
    for position, piece in enumerate(pieces, start=1):
        text += piece
        if position < len(pieces):
            text += frame.inner if position % 3 else frame.outer
    return text + frame.stop


def generate_lines(cells: list[int]) -> Iterator[str]:
    double, single = ["═══"] * 9, ["───"] * 9
    yield assemble(double, Frame("╔", "╤", "╦", "╗"))
    for offset in range(0, 81, 9):
        if offset in (27, 54):
            yield assemble(double, Frame("╠", "╪", "╬", "╣"))
        elif offset:
            yield assemble(single, Frame("╟", "┼", "╫", "╢"))
        marks = [str(cell or "").center(3) for cell in cells[offset : offset + 9]]
        yield assemble(marks, Frame("║", "│", "║", "║"))
    yield assemble(double, Frame("╚", "╧", "╩", "╝"))


def f(cells: list[int]) -> str:
    return "\n".join(generate_lines(cells))
