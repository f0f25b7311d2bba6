"""Read boards as people save, type or paste them, and refuse whatever is damaged or ambiguous.

source      turns bytes into numbered lines
reader      looks at each line, and hands it to one of the five forms:
  lines       a board on one line
  grids       nine rows: typed, drawn, or saved by a spreadsheet; `rows` drops rules and spacing
  tables      a header, and a column of puzzles
  literals    lists and objects in source code or JSON, from the tokens of `syntax`
  opensudoku  XML
fields      cuts a line into fields, and says which of them are cells
titles      tells words about a puzzle from a damaged puzzle
names       ranks the names of columns and keys
limits      says how much input is too much
"""

from collections.abc import Iterator
from io import BytesIO
from typing import BinaryIO

from .._board import Board, BoardError
from .fields import refusal
from .reader import boards
from .source import Source

__all__ = ["parse", "parse_all", "read"]


def parse(text: str | bytes) -> Board:
    """The one board in the text. Raises BoardError if there is none, or more than one."""
    source = _source(text)
    found = boards(source)
    board = next(found)
    if next(found, None):
        raise refusal(source.number, "expected one board, but found more; use parse_all")
    return board


def parse_all(text: str | bytes) -> Iterator[Board]:
    """Each board in the text, lazily. Raises BoardError at a damaged one, or if there is none."""
    return boards(_source(text))


def read(file: BinaryIO) -> Iterator[Board]:
    """Like parse_all, for a file or pipe opened in binary mode. Streams in flat memory."""
    return boards(Source.from_file(file))


def _source(text: object) -> Source:
    if isinstance(text, str):
        return Source.from_text(text)
    if isinstance(text, bytes | bytearray):
        return Source.from_file(BytesIO(text))
    raise BoardError(f"expected text or bytes, but got {type(text).__name__}")
