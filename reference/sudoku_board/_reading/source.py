"""From bytes in any usual encoding to numbered lines of plain text."""

import codecs
import os
import re
from collections.abc import Iterable, Iterator
from io import IncrementalNewlineDecoder
from itertools import chain
from typing import BinaryIO, Self

from .._board import BoardError
from . import limits
from .fields import refusal

_CHUNK = 2**16

# Without a byte-order mark, UTF-16 shows in the high bytes of ASCII (00) and box lines (25).
_ENCODINGS = {
    "utf-32": rb"\xff\xfe\0\0|\0\0\xfe\xff",
    "utf-16": rb"\xff\xfe|\xfe\xff",
    "utf-16-le": rb"[^\0]\0[^\0][\0%]|[T\x0f]%[P\x01]%",
    "utf-16-be": rb"\0[^\0][\0%][^\0]|%[T\x0f]%[P\x01]",
}
_NOT_UTF8 = re.compile("[\udc80-\udcff]")
_CP437_BOXES = re.compile(rb"[\xc4\xcd]{3}|[\xb3\xba].*[\xb3\xba]|\xff")

# What web pages, word processors and terminals put in the place of plain characters.
_PLAIN = {
    **dict.fromkeys("\xa0\u2002\u2003\u2007\u2009\u202f\u3000", " "),
    **dict.fromkeys("\ufeff\u200b\u200e\u200f\u2060\x1a", ""),
    **dict.fromkeys("–−", "-"),
    **dict.fromkeys("·•", "."),
    "…": "...",
    **{wide: str(digit) for digit, wide in enumerate("０１２３４５６７８９")},
}
_FANCY = re.compile(rf"[{''.join(_PLAIN)}]|\x1b\[[0-9;]*m")
_RARE_LINE_END = re.compile("[\x85\u2028\u2029]")


class Source:
    """The lines of the input, to be taken once. `number` is that of the last one taken."""

    def __init__(self, chunks: Iterable[str]) -> None:
        self.number = 0
        self.last_board = 0
        self.lines = self._lines(chunks)

    @classmethod
    def from_text(cls, text: str) -> Self:
        return cls(text[start : start + _CHUNK] for start in range(0, len(text), _CHUNK))

    @classmethod
    def from_file(cls, file: BinaryIO) -> Self:
        return cls(_decode(_chunks(file)))

    def _lines(self, chunks: Iterable[str]) -> Iterator[str]:
        patience = limits.LINES_WITHOUT_BOARD
        for line in self._split(chunks):
            self.number += 1
            if "\0" in line:
                raise refusal(self.number, "this is binary data; save the puzzle as text or CSV")
            if self.number - self.last_board > patience:
                raise refusal(self.number, f"found no board within {patience:,} lines")
            if not line.isascii() or "\x1b" in line or "\x1a" in line:
                line = _FANCY.sub(lambda match: _PLAIN.get(match[0], ""), _repair(line))
            yield line

    def _split(self, chunks: Iterable[str]) -> Iterator[str]:
        """Whole lines, whatever their endings and wherever the chunks were cut."""
        newlines = IncrementalNewlineDecoder(None, translate=True)
        unfinished = ""
        for chunk in chunks:
            text = newlines.decode(chunk)
            if not text.isascii():
                text = _RARE_LINE_END.sub("\n", text)
            first, *others = text.split("\n")
            unfinished += first
            if len(unfinished) > limits.LINE_LENGTH and "\0" not in unfinished:
                raise refusal(self.number + 1, f"longer than {limits.LINE_LENGTH:,} characters")
            if others or "\0" in first:
                yield unfinished
                unfinished = others.pop() if others else ""
                yield from others
        if unfinished:
            yield unfinished


def _chunks(file: BinaryIO) -> Iterator[bytes]:
    # read1 returns what a pipe holds now, where read would wait for a full chunk.
    take = getattr(file, "read1", file.read)
    size = _size_on_disk(file)
    taken = 0
    while max(size, taken) <= limits.FILE_BYTES:
        if not (chunk := take(_CHUNK)):
            return
        if isinstance(chunk, str):
            raise BoardError("the file is open as text; open it with mode 'rb'")
        taken += len(chunk)
        yield chunk
    raise BoardError(f"the input is larger than {limits.FILE_BYTES:,} bytes; split it")


def _size_on_disk(file: BinaryIO) -> int:
    """0 for a pipe, or for any stream that is not a file."""
    try:
        return os.fstat(file.fileno()).st_size
    except (AttributeError, OSError):
        return 0


def _decode(chunks: Iterator[bytes]) -> Iterator[str]:
    head = b""
    while len(head) < 4 and (chunk := next(chunks, b"")):
        head += chunk
    name = next((name for name, start in _ENCODINGS.items() if re.match(start, head)), "utf-8")
    errors = "surrogateescape" if name == "utf-8" else "replace"
    yield from codecs.iterdecode(chain([head], chunks), name, errors)


def _repair(line: str) -> str:
    """Decode again a line that was not UTF-8: as code page 437 if drawn, else as Windows text."""
    if not _NOT_UTF8.search(line):
        return line
    try:
        raw = line.encode("utf-8", "surrogateescape")
    except UnicodeEncodeError:
        return line
    return raw.decode("cp437" if _CP437_BOXES.search(raw) else "cp1252", "replace")
