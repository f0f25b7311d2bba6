"""An object-oriented board printer."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True)
class Border:
    left: str
    fill: str
    minor: str
    major: str
    right: str

    def render(self) -> str:
        box = self.minor.join([self.fill * 3] * 3)
        return f"{self.left}{self.major.join([box] * 3)}{self.right}"


class BoardPrinter:
    """Turns 81 cells into text."""

    TOP = Border("╔", "═", "╤", "╦", "╗")
    LIGHT = Border("╟", "─", "┼", "╫", "╢")
    HEAVY = Border("╠", "═", "╪", "╬", "╣")
    BOTTOM = Border("╚", "═", "╧", "╩", "╝")

    def __init__(self, cells: list[int]) -> None:
        if not all(isinstance(cell, int) for cell in cells):
            raise TypeError("cells must be integers")
        self.cells = list(cells)

    def __repr__(self) -> str:
        return f"BoardPrinter({self.cells!r})"

    def format_row(self, index: int) -> str:
        parts: list[str] = []
        for column, value in enumerate(self.cells[index * 9 : index * 9 + 9]):
            parts.append("║" if column % 3 == 0 else "│")
            parts.append(f" {value if value > 0 else ' '} ")
        parts.append("║")
        return "".join(parts)

    def render(self) -> str:
        lines = [self.TOP.render()]
        for index in range(9):
            if index > 0:
                border = self.HEAVY if index % 3 == 0 else self.LIGHT
                lines.append(border.render())
            lines.append(self.format_row(index))
        lines.append(self.BOTTOM.render())
        return "\n".join(lines)


def f(cells: list[int]) -> str:
    printer = BoardPrinter(cells)
    return printer.render()
