"""Start a child, stream its frames, and see to it that it ends. Nothing else runs an entry."""

import marshal
import math
import os
import sys
import time
from collections.abc import Callable, Generator, Mapping
from threading import Event
from typing import Any

from ...model.python import Python
from ...model.run import Batch
from ..clock import TICK, Clock
from ..sandbox import current_sandbox
from .child import codec, wire
from .frames import Frame, FrameReader
from .launch import OUTPUT, Child, Start

start_child: Callable[[Start, bytes], Child]
if sys.platform == "win32":
    from .spawned import SpawnedChild as start_child
else:
    from .forked import ForkedChild as start_child

# The last frames, which are added here. These kinds are too long for a child to send.
PRINTED = b"printed"  # a program's standard output; if it is over the limit, just its start
ENDED = b"ended"  # the payload is the exit status
TIMED_OUT = b"timed out"


def execute(
    task: Mapping[str, Any], stdin: bytes, python: Python, batch: Batch, stop: Event | None
) -> Generator[Frame, None, None]:
    """The frames of one process, up to ENDED or TIMED_OUT. Closing the generator kills it.

    Ctrl-C reaches only the main thread. Setting `stop` has the same effect on this one.
    """
    sandbox = current_sandbox(python)
    marker = os.urandom(wire.MARKER_SIZE)
    confinement = {
        "marker": marker,
        "cpu_seconds": math.ceil(batch.seconds) + 1,
        "ruleset": sandbox.ruleset,
        "filter": sandbox.seccomp_filter,
        "audit": not sandbox.stops_attacks,
    }
    request = marshal.dumps({**task, **confinement}, 2)  # a version that every Python reads
    start = Start(python.executable, batch.hash_seed, sandbox.ruleset)
    child = start_child(start, b"".join([len(request).to_bytes(8), request, stdin]))
    reader, clock = FrameReader(marker, task["limit"] + codec.HEAD), Clock(child.pid, batch.seconds)
    output = bytearray()
    try:
        while not (timed_out := clock.is_up()) and len(output) <= task["limit"]:
            if stop and stop.is_set():
                raise KeyboardInterrupt
            if (chunks := child.read(TICK)) is None:
                break
            for pipe, chunk in chunks:
                if pipe == OUTPUT:
                    output += chunk
                elif frames := reader.feed(chunk):
                    before = time.monotonic()
                    yield from frames
                    clock.excuse(time.monotonic() - before)
    finally:
        status, cpu_time = child.end()
    if output:
        yield Frame(PRINTED, bytes(output), b"")
    kind = TIMED_OUT if timed_out or cpu_time > batch.seconds else ENDED
    yield Frame(kind, b"%d" % status, reader.leftover())
