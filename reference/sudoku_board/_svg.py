"""A board as a picture, fit to print."""

from collections.abc import Iterator

from ._board import Board, BoardError, Cells, place, to_integers

_CELL = 48
_MARGIN = 6
_SIZE = 9 * _CELL + 2 * _MARGIN

# Attributes, since a style sheet would leak into a page that holds the picture. Clues differ
# in weight and shade as well as in colour, so that they stand out in black and white too.
_CLUE = 'font-weight="bold" fill="#000"'
_FILLED_IN = 'fill="#1a56b0"'
_SHADE = 'fill="#e8e8e8"'
_BETWEEN_CELLS = 'stroke="#777" stroke-width="1"'
_BETWEEN_BOXES = 'stroke="#000" stroke-width="3" stroke-linecap="square"'


class Picture(str):
    """SVG text, which a notebook shows as a picture."""

    def _repr_svg_(self) -> str:
        return str(self)


def svg(cells: Cells, givens: Cells | None = None) -> str:
    """Draw a board as an SVG document. It takes the same cells as `render`.

    `givens` is the puzzle that the board fills in. Its clues stand out from the other digits.
    A clue that the board does not hold raises BoardError.
    """
    board = _digits(cells)
    clues = board if givens is None else _digits(givens)
    for cell, clue in enumerate(clues):
        if clue and clue != board[cell]:
            held = board[cell] or "a blank"
            raise BoardError(f"the givens have {clue} at {place(cell)}, but the board has {held}")
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{_SIZE}" height="{_SIZE}" '
        f'viewBox="0 0 {_SIZE} {_SIZE}" role="img" aria-label="Sudoku board" '
        'font-family="Helvetica, Arial, sans-serif" font-size="30" text-anchor="middle">',
        f'<rect width="{_SIZE}" height="{_SIZE}" fill="#fff"/>',
        *_cells(board, clues, shaded=givens is not None),
        _grid(range(1, 9), _BETWEEN_CELLS),
        _grid(range(0, 10, 3), _BETWEEN_BOXES),
        "</svg>",
    ]
    return Picture("\n".join(lines))


def _digits(cells: Cells) -> Board:
    return tuple(value if 1 <= value <= 9 else 0 for value in to_integers(cells))


def _cells(board: Board, clues: Board, shaded: bool) -> Iterator[str]:
    for cell, (digit, clue) in enumerate(zip(board, clues, strict=True)):
        x, y = _edge(cell % 9), _edge(cell // 9)
        if clue and shaded:
            yield f'<rect x="{x}" y="{y}" width="{_CELL}" height="{_CELL}" {_SHADE}/>'
        if digit:
            # Not every viewer can centre text vertically, so this places the baseline.
            at = f'x="{x + _CELL // 2}" y="{y + _CELL * 3 // 4 - 1}"'
            yield f"<text {at} {_CLUE if clue else _FILLED_IN}>{digit}</text>"


def _grid(numbers: range, stroke: str) -> str:
    """The lines with these numbers, both across and down."""
    start, end = _edge(0), _edge(9)
    path = "".join(f"M{start} {at}H{end}M{at} {start}V{end}" for at in map(_edge, numbers))
    return f'<path d="{path}" fill="none" {stroke}/>'


def _edge(number: int) -> int:
    return _MARGIN + number * _CELL
