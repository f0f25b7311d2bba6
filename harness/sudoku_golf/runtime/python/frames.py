"""Split a child's output into frames, and keep the start of what was printed before each."""

from struct import Struct
from typing import NamedTuple

from .child.wire import HEADER_SIZE, MARKER_SIZE

PRINTED_LIMIT = 4096
_HEADER = Struct(f">{MARKER_SIZE}scI")


class Frame(NamedTuple):
    kind: bytes
    payload: bytes
    printed: bytes


class FrameReader:
    """Its memory is bounded, whatever the child writes."""

    def __init__(self, marker: bytes, limit: int) -> None:
        self._limit = limit
        self._marker = marker
        self._unread = b""
        self._printed = b""

    def feed(self, chunk: bytes) -> list[Frame]:
        """This runs for every case, so it spares a search and a call where it can."""
        data, position, frames = self._unread + chunk, 0, []
        marker, limit, last_header = self._marker, self._limit, len(data) - HEADER_SIZE
        while position <= last_header:
            found, kind, size = _HEADER.unpack_from(data, position)
            if found != marker:
                start = data.find(marker, position)
                # With no marker, the tail may be the start of one.
                start = len(data) - MARKER_SIZE if start < 0 else start
                self._keep(data[position:start])
                position = start
                continue
            body = position + HEADER_SIZE
            end = body + (size if size < limit else limit)
            if end > len(data):
                break
            frames.append(tuple.__new__(Frame, (kind, data[body:end], self._printed)))
            self._printed, position = b"", end
        self._unread = data[position:]
        return frames

    def leftover(self) -> bytes:
        """What was printed after the last frame."""
        return (self._printed + self._unread.partition(self._marker)[0])[:PRINTED_LIMIT]

    def _keep(self, printed: bytes) -> None:
        self._printed += printed[: PRINTED_LIMIT - len(self._printed)]
