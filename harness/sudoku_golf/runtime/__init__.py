"""Runs an entry, confined, on inputs, and streams the outcomes. It never sees an expected result.

1. The judge fills in a `Request` (request.py) and calls `run`.
2. sandbox/ prepares the confinement, once for each interpreter.
3. python/ starts a process, which confines itself and then runs the entry. For an entry in any
   other language, other/ has that process become the interpreter.
4. clock.py decides when that process has had its time.
5. `run` yields an `Outcome` for each input, and then a `Summary`.

Results stay encoded on the way. `encode` and `decode` convert between them and plain data.
"""

import os
from collections.abc import Generator
from threading import Event

from ..core.calling.codec import DEPTH_LIMIT, HEAD, NotPlain, OverLimit, decode, encode
from ..core.errors import GolfError
from ..core.model.entry import Entry
from ..core.model.language import Language
from ..core.model.outcome import Outcome, Summary
from ..core.model.python import Python
from ..core.protocol import MEMORY_LIMIT, RESULT_LIMIT, Inputs, Request
from .outcomes import run as run_python
from .sandbox import current_sandbox

__all__ = [
    "DEPTH_LIMIT",
    "HEAD",
    "MEMORY_LIMIT",
    "RESULT_LIMIT",
    "Inputs",
    "NotPlain",
    "OverLimit",
    "Request",
    "can_run",
    "decode",
    "encode",
    "fingerprint",
    "run",
    "sandbox_name",
]


def run(request: Request, stop: Event | None = None) -> Generator[Outcome | Summary, None, None]:
    """Yield an outcome for each input and then a summary. Closing the generator kills the entry.

    After a timeout, a crash or a failure to load there are no further outcomes.
    """
    if request.entry.language.is_python:
        return run_python(request, stop)
    from .other.run import run as run_other

    return run_other(request, stop)


def sandbox_name(entry: Entry, python: Python) -> str:
    """Return the confinement that the entry runs in. One that never runs needs no interpreter."""
    if entry.language.is_python or entry.is_sealed or entry.broken_rule:
        return current_sandbox(python).name
    from .other.interpreters import sandbox_for

    return sandbox_for(entry.language).name


def can_run(language: Language) -> bool:
    """Return true if the language's interpreter is installed, and may be used here."""
    if language.is_python:
        return True
    from .other.interpreters import executable_of, sandbox_for

    try:
        return bool(executable_of(language) and sandbox_for(language))
    except GolfError:
        return False


def fingerprint(entry: Entry, python: Python) -> str:
    """Return a text that changes whenever the entry's interpreter or its confinement does."""
    if entry.language.is_python:
        return f"{python.executable} {python.build} {sandbox_name(entry, python)}"
    from .other.interpreters import executable_of

    file = os.stat(executable := executable_of(entry.language))
    version = executable, file.st_size, file.st_mtime_ns
    return f"{version} {entry.language} {sandbox_name(entry, python)}"
