"""Split a child's output into frames, and keep the start of what was printed before each."""

from collections.abc import Iterator
from typing import NamedTuple

from .child.wire import HEADER_SIZE, MARKER_SIZE

PRINTED_LIMIT = 4096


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

    def feed(self, chunk: bytes) -> Iterator[Frame]:
        data, position = self._unread + chunk, 0
        while (start := data.find(self._marker, position)) >= 0:
            if start > position:
                self._keep(data[position:start])
                position = start
            body = start + HEADER_SIZE
            end = body + min(int.from_bytes(data[body - 4 : body]), self._limit)
            if end > len(data):
                break
            yield Frame(data[body - 5 : body - 4], data[body:end], self._printed)
            self._printed, position = b"", end
        else:
            tail = max(position, len(data) - MARKER_SIZE)  # It may be the start of a marker.
            self._keep(data[position:tail])
            position = tail
        self._unread = data[position:]

    def leftover(self) -> bytes:
        """What was printed after the last frame."""
        return (self._printed + self._unread.partition(self._marker)[0])[:PRINTED_LIMIT]

    def _keep(self, printed: bytes) -> None:
        self._printed += printed[: PRINTED_LIMIT - len(self._printed)]
