"""Draw the board from its five kinds of line."""

TOP = "╔═══╤═══╤═══╦═══╤═══╤═══╦═══╤═══╤═══╗"
THIN = "╟───┼───┼───╫───┼───┼───╫───┼───┼───╢"
THICK = "╠═══╪═══╪═══╬═══╪═══╪═══╬═══╪═══╪═══╣"
BOTTOM = "╚═══╧═══╧═══╩═══╧═══╧═══╩═══╧═══╧═══╝"
ROW = "║ {} │ {} │ {} ║ {} │ {} │ {} ║ {} │ {} │ {} ║"


def f(board: list[int]) -> str:
    """Return the drawing of a board of 81 cells."""
    if len(board) != 81:
        raise ValueError(f"expected 81 cells, got {len(board)}")

    lines = [TOP]
    for row in range(9):
        cells = board[row * 9 : (row + 1) * 9]
        lines.append(ROW.format(*[str(cell) if cell != 0 else " " for cell in cells]))
        if row == 8:
            lines.append(BOTTOM)
        elif row % 3 == 2:
            lines.append(THICK)
        else:
            lines.append(THIN)
    return "\n".join(lines)


if __name__ == "__main__":
    print(f([0] * 81))
