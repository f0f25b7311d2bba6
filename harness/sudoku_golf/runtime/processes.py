"""The runtime that runs each entry in a confined process."""

import os
from collections.abc import AsyncGenerator
from contextlib import closing
from functools import partial

from ..core.errors import GolfError
from ..core.frames import read_outcomes
from ..core.model import Entry, Language, Python
from ..core.protocol import Outcomes, Request, Runtime, Value, Work
from . import scheduler
from .other.interpreters import executable_of, sandbox_for
from .other.run import prove
from .other.run import run as run_other
from .process import Process
from .sandbox import current_sandbox


class Processes(Runtime):
    started = 0  # how many, to show progress

    async def run(self, request: Request) -> Outcomes:
        self.started += 1
        return _run_python(request) if request.entry.language.is_python else run_other(request)

    async def in_order(self, work: Work[Value]) -> AsyncGenerator[Value, None]:
        pieces = (partial(lambda piece: scheduler.finish(piece()), piece) for piece in work)
        with closing(scheduler.in_order(pieces)) as results:
            for result in results:
                yield result

    def sandbox_name(self, entry: Entry, python: Python) -> str:
        if entry.language.is_python or entry.broken_rule:
            return current_sandbox(python).name  # An entry that never runs needs no interpreter.
        return sandbox_for(entry.language).name


PROCESSES = Processes()


def _run_python(request: Request) -> Outcomes:
    process = Process(request, current_sandbox(request.python))
    with closing(process.frames(request.task)) as frames:
        process.require_confined(next(frames, None))
        yield from read_outcomes(request, frames, process.ending)


def can_run(language: Language) -> bool:
    """Return true if the language's interpreter is installed, and may be used here."""
    if language.is_python:
        return True
    try:
        return bool(executable_of(language) and sandbox_for(language) and prove(language))
    except GolfError:
        return False


def fingerprint(entry: Entry, python: Python) -> str:
    """Return a text that changes whenever the entry's interpreter or its confinement does."""
    if entry.language.is_python:
        return f"{python.executable} {python.build} {PROCESSES.sandbox_name(entry, python)}"
    file = os.stat(executable := executable_of(entry.language))
    version = executable, file.st_size, file.st_mtime_ns
    return f"{version} {entry.language} {PROCESSES.sandbox_name(entry, python)}"
