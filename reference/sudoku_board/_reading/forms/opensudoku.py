"""OpenSudoku XML, in which each `<game data="...">` is a board."""

import re
from collections.abc import Iterator
from itertools import chain

from ..._board import Board
from .. import limits
from ..text.fields import count, refusal, show
from ..text.source import Source
from .lines import from_field

STARTS = ("<?xml", "<opensudoku", "<!DOCTYPE opensudoku")

# A played game is its version, then `value|note|editable|` for each cell. A note is a list of
# digits or a dash in version 1, and a number after that. Version 2 doubles the bar that ends it.
_VERSION = re.compile(r"version: *(\S*)\s*")
_PLAYED_CELL = re.compile(r"([0-9])\|(?:[0-9,]++|-)\|{1,2}([01])\|")


def boards(first_line: str, source: Source) -> Iterator[Board]:
    """The boards of the document that starts on this line. Reads up to its closing tag."""
    from xml.parsers import expat

    document = _Document(source)
    parser = expat.ParserCreate("utf-8")
    parser.StartElementHandler = document.open
    parser.EndElementHandler = document.close
    parser.EntityDeclHandler = document.refuse_entity
    try:
        for line in chain([first_line.lstrip()], source.lines):
            for piece in _pieces(line):
                parser.Parse(piece)
                yield from document.take_boards()
            if document.is_closed:
                break
        parser.Parse(b"", True)
    except expat.ExpatError as error:
        raise refusal(source.number, f"broken XML: {expat.ErrorString(error.code)}") from None
    yield from document.take_boards()


def _puzzle(data: str, line: int) -> Board:
    """The puzzle of a game. In a played one, that is the cells that the player cannot edit."""
    if not (version := _VERSION.match(data)):
        return from_field(data, line)
    if version[1] not in ("1", "2", "3"):
        raise refusal(line, f"this game is in version {show(version[1])}, but only 1 to 3 are read")
    board, end = [], version.end()
    while cell := _PLAYED_CELL.match(data, end):
        board.append(0 if cell[2] == "1" else int(cell[1]))
        end = cell.end()
    if rest := data[end:].strip():
        raise refusal(line, f"cell {len(board) + 1} is {show(rest)}, not value|note|editable|")
    if len(board) != 81:
        raise refusal(line, f"this game has {count(len(board), 'cell')}, but a board has 81")
    return tuple(board)


def _pieces(line: str) -> Iterator[bytes]:
    """The line in small parts, so that the boards of a very long one need not all be held."""
    data = f"{line}\n".encode(errors="replace")
    return (data[start : start + 2**16] for start in range(0, len(data), 2**16))


class _Document:
    def __init__(self, source: Source) -> None:
        self.is_closed = False
        self._source = source
        self._depth = 0
        self._boards: list[Board] = []

    def open(self, tag: str, attributes: dict[str, str]) -> None:
        self._depth += 1
        if self._depth > limits.NESTING:
            raise refusal(self._source.number, f"nested more than {limits.NESTING} deep")
        if tag == "game":
            if "data" not in attributes:
                raise refusal(self._source.number, "this <game> has no data attribute")
            self._boards.append(_puzzle(attributes["data"], self._source.number))

    def close(self, tag: str) -> None:
        self._depth -= 1
        self.is_closed = self._depth == 0

    def refuse_entity(self, *declaration: object) -> None:
        # A few entities that name each other can expand to gigabytes.
        raise refusal(self._source.number, "XML entity declarations are not read; remove them")

    def take_boards(self) -> list[Board]:
        boards, self._boards = self._boards, []
        return boards
