"""OpenSudoku XML, in which each `<game data="...">` is a board."""

from collections.abc import Iterator
from itertools import chain

from ..._board import Board
from .. import limits
from ..text.fields import refusal
from ..text.source import Source
from .lines import from_field

STARTS = ("<?xml", "<opensudoku", "<!DOCTYPE opensudoku")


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
            self._boards.append(from_field(attributes["data"], self._source.number))

    def close(self, tag: str) -> None:
        self._depth -= 1
        self.is_closed = self._depth == 0

    def refuse_entity(self, *declaration: object) -> None:
        # A few entities that name each other can expand to gigabytes.
        raise refusal(self._source.number, "XML entity declarations are not read; remove them")

    def take_boards(self) -> list[Board]:
        boards, self._boards = self._boards, []
        return boards
