from collections.abc import Sequence

BOX = 3
SIZE = BOX * BOX


def chunks(items: Sequence[str], size: int) -> list[Sequence[str]]:
    return [items[start : start + size] for start in range(0, len(items), size)]


def show(value: int) -> str:
    """A cell, padded to three characters."""
    if 1 <= value <= 9:
        return f" {value} "
    return "   "


def line(cells: Sequence[str], left: str, thin: str, thick: str, right: str) -> str:
    boxes = [thin.join(box) for box in chunks(cells, BOX)]
    return left + thick.join(boxes) + right


def rule(fill: str, left: str, thin: str, thick: str, right: str) -> str:
    return line([fill * 3] * SIZE, left, thin, thick, right)


def f(values: list[int]) -> str:
    assert len(values) == SIZE * SIZE, "a board has 81 cells"
    cells = [show(value) for value in values]
    rows = [line(row, "║", "│", "║", "║") for row in chunks(cells, SIZE)]
    between_rows = "\n" + rule("─", "╟", "┼", "╫", "╢") + "\n"
    between_bands = "\n" + rule("═", "╠", "╪", "╬", "╣") + "\n"
    bands = [between_rows.join(band) for band in chunks(rows, BOX)]
    top = rule("═", left="╔", thin="╤", thick="╦", right="╗")
    bottom = rule("═", left="╚", thin="╧", thick="╩", right="╝")
    return "\n".join([top, between_bands.join(bands), bottom])
