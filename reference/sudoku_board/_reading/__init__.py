"""Read boards as people save, type or paste them, and refuse whatever is damaged or ambiguous.

reader      looks at each line, and hands it to one of the forms
forms/      turn lines into boards
text/       turns bytes into lines, fields and tokens
lookalikes  names what is refused: candidates, other sizes, other shapes of JSON and XML
skimming    refuses large JSON with no board quickly
limits      says how much input is too much
"""

from collections.abc import Iterator
from io import BytesIO
from os import PathLike
from typing import BinaryIO

from .._board import Board, BoardError, refuse_file
from .reader import Reader
from .text import decoding
from .text.fields import refusal

__all__ = ["parse", "parse_all", "read"]


def parse(text: str | bytes) -> Board:
    """The one board in the text. Raises BoardError if there is none, or more than one."""
    reader = Reader(_chunks(text))
    found = reader.boards()
    board = next(found)
    if next(found, None):
        raise refusal(reader.line, "expected one board, but found more; use parse_all")
    return board


def parse_all(text: str | bytes) -> Iterator[Board]:
    """Each board in the text, lazily. Raises BoardError at a damaged one, or if there is none."""
    return Reader(_chunks(text)).boards()


def read(file: str | PathLike[str] | BinaryIO) -> Iterator[Board]:
    """Like parse_all, for a path, or a file or pipe open in binary mode. Streams in flat memory.

    A path is opened when the first board is asked for.
    """
    if isinstance(file, str | PathLike):
        return _read_path(file)
    if not hasattr(file, "read"):
        kind = type(file).__name__
        raise BoardError(f"expected a path or a file, but got {kind}; use parse_all for contents")
    return Reader(decoding.from_file(file)).boards()


def _read_path(path: str | PathLike[str]) -> Iterator[Board]:
    with open(path, "rb") as file:
        yield from read(file)


def _chunks(text: object) -> Iterator[str]:
    if isinstance(text, str):
        return decoding.from_text(text)
    if isinstance(text, bytes | bytearray):
        return decoding.from_file(BytesIO(text))
    refuse_file(text, expected="text or bytes")
    is_lines = isinstance(text, list | tuple) and text and isinstance(text[0], str | bytes)
    hint = "; join the lines with newlines first" if is_lines else ""
    raise BoardError(f"expected text or bytes, but got {type(text).__name__}{hint}")
