"""Runs an entry, confined, on inputs, and streams the outcomes. It never sees an expected result.

1. The judge fills in a `Request` (request.py) and calls `run`.
2. sandbox/ prepares the confinement, once for each interpreter.
3. python/ starts a process, which confines itself and then runs the entry.
4. clock.py decides when that process has had its time.
5. `run` yields an `Outcome` for each input, and then a `Summary`.

Results stay encoded on the way. `encode` and `decode` convert between them and plain data.
"""

from .python.child.codec import DEPTH_LIMIT, HEAD, NotPlain, OverLimit, decode, encode
from .python.outcomes import run
from .request import MEMORY_LIMIT, RESULT_LIMIT, Inputs, Request

__all__ = [
    "DEPTH_LIMIT",
    "HEAD",
    "MEMORY_LIMIT",
    "RESULT_LIMIT",
    "Inputs",
    "NotPlain",
    "OverLimit",
    "Request",
    "decode",
    "encode",
    "run",
]
