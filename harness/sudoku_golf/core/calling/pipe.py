"""The channel of a runtime that has file descriptors."""

import io
import os
import sys
from _collections_abc import Callable
from _struct import Struct
from os import write

from . import wire
from .call import Channel

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_pack_header = Struct(wire.HEADER).pack


class Pipe(Channel):
    """Frames share a pipe with standard error, and with standard output unless it is the result."""

    def __init__(self, marker: bytes, is_program: bool, clock: Callable[[], int]) -> None:
        self._clock = clock
        self.overhead = 0  # nanoseconds of CPU that were not the entry's
        self._marker = marker
        self._pipe = os.dup(2)  # The entry may close or replace its streams.
        assert isinstance(sys.stdout, io.TextIOWrapper)
        # Line by line, so that a timeout loses nothing that a function printed.
        sys.stdout.reconfigure(newline="\n", line_buffering=not is_program)
        if not is_program:
            os.dup2(2, 1)
        streams = (sys.stderr,) if is_program else (sys.stdout, sys.stderr)
        self._flushes = [stream.flush for stream in streams]

    def unbilled(self, work: "Callable[..., Any]", *arguments: object) -> "Any":
        started = self._clock()
        result = work(*arguments)
        self.overhead += self._clock() - started
        return result

    def send(self, kind: bytes, payload: bytes) -> None:
        for flush in self._flushes:
            try:
                flush()
            except (OSError, ValueError):
                continue
        frame = _pack_header(self._marker, kind, len(payload), self.overhead // 1000) + payload
        while frame:
            frame = frame[write(self._pipe, frame) :]
