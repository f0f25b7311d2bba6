"""From a string, or from bytes in any usual encoding, to text in chunks of a bounded size."""

import codecs
import os
import re
from collections.abc import Iterator
from itertools import chain
from typing import BinaryIO

from ..._board import BoardError
from .. import limits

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


def from_text(text: str) -> Iterator[str]:
    return (text[start : start + _CHUNK] for start in range(0, len(text), _CHUNK))


def from_file(file: BinaryIO) -> Iterator[str]:
    """Bytes that are not UTF-8 stay in the text as surrogates, for `repair`."""
    return _decode(_chunks(file))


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


def repair(line: str) -> str:
    """Decode again a line that was not UTF-8: as code page 437 if drawn, else as Windows text."""
    if not _NOT_UTF8.search(line):
        return line
    try:
        raw = line.encode("utf-8", "surrogateescape")
    except UnicodeEncodeError:
        return line
    return raw.decode("cp437" if _CP437_BOXES.search(raw) else "cp1252", "replace")
