"""Print the board into a buffer, and hand back what was printed."""

import io

SYMBOLS = " 123456789"


def expand(pattern: str) -> str:
    """Stretch a sketch of one cell, one box and the edges to the full width."""
    return pattern[0] + pattern[1:5].join([pattern[5:9] * 2] * 3) + pattern[9:]


def f(sudoku: list[int]) -> str:
    buffer = io.StringIO()
    print(expand("╔═══╦═══╤═══╗"), file=buffer)
    row = 0
    while row < 9:
        marks = tuple(SYMBOLS[sudoku[9 * row + i]] for i in range(9))
        groups = [" │ ".join(marks[i : i + 3]) for i in (0, 3, 6)]
        print("║", " ║ ".join(groups), "║", file=buffer)
        row += 1
        if row == 9:
            buffer.write(expand("╚═══╩═══╧═══╝"))
        elif row % 3 == 0:
            print(expand("╠═══╬═══╪═══╣"), file=buffer)
        else:
            print(expand("╟───╫───┼───╢"), file=buffer)
    return buffer.getvalue()
