"""The reference renderer: what it returns is the definition of a right drawing."""

from typing import NamedTuple

from ._board import BoardError, Cells, to_integers


class Style(NamedTuple):
    """The five kinds of line in a drawing. Each dot in `row` stands for one cell."""

    top: str
    row: str
    between_rows: str
    between_boxes: str
    bottom: str


STYLES = {
    "double": Style(
        "╔═══╤═══╤═══╦═══╤═══╤═══╦═══╤═══╤═══╗",
        "║ . │ . │ . ║ . │ . │ . ║ . │ . │ . ║",
        "╟───┼───┼───╫───┼───┼───╫───┼───┼───╢",
        "╠═══╪═══╪═══╬═══╪═══╪═══╬═══╪═══╪═══╣",
        "╚═══╧═══╧═══╩═══╧═══╧═══╩═══╧═══╧═══╝",
    ),
    "heavy": Style(
        "┏━━━┯━━━┯━━━┳━━━┯━━━┯━━━┳━━━┯━━━┯━━━┓",
        "┃ . │ . │ . ┃ . │ . │ . ┃ . │ . │ . ┃",
        "┠───┼───┼───╂───┼───┼───╂───┼───┼───┨",
        "┣━━━┿━━━┿━━━╋━━━┿━━━┿━━━╋━━━┿━━━┿━━━┫",
        "┗━━━┷━━━┷━━━┻━━━┷━━━┷━━━┻━━━┷━━━┷━━━┛",
    ),
    "ascii": Style(
        "+===+===+===+===+===+===+===+===+===+",
        "| . : . : . | . : . : . | . : . : . |",
        "+---+---+---+---+---+---+---+---+---+",
        "+===+===+===+===+===+===+===+===+===+",
        "+===+===+===+===+===+===+===+===+===+",
    ),
}


def render(cells: Cells, style: str = "double") -> str:
    """Draw a board as 19 lines of 37 characters, with no newline at the end.

    `cells` is 81 whole numbers or characters, 9 rows of 9, or a string of 81 digits and dots.
    None, NaN and any whole number outside 1 to 9 are blanks. Anything else raises BoardError.
    """
    if style not in STYLES:
        raise BoardError(f"there is no style {style!r}; choose from {', '.join(STYLES)}")
    top, row, between_rows, between_boxes, bottom = STYLES[style]

    band = [row, between_rows, row, between_rows, row]
    lines = [top, *band, between_boxes, *band, between_boxes, *band, bottom]
    marks = [value if 1 <= value <= 9 else " " for value in to_integers(cells)]
    return "\n".join(lines).replace(".", "%s") % tuple(marks)
