"""What a runtime is asked to do: one entry, its inputs and its limits, for one process."""

import marshal
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from .model.entry import Entry
from .model.hole import Args, Rules
from .model.python import Python

RESULT_LIMIT = 64 * 1024  # The judge raises it where the expected result is large.
MEMORY_LIMIT = 512 * 1024 * 1024


class Inputs:
    """The arguments of each call. They are encoded once, however many entries get them."""

    def __init__(self, args: Iterable[Args]) -> None:
        self.args = list(args)

    @cached_property
    def marshalled(self) -> list[bytes]:
        """Every Python reads version 2, and it makes no two parts of a value the same object."""
        return [marshal.dumps(args, 2) for args in self.args]

    @cached_property
    def json_lines(self) -> bytes:
        import json

        return "\n".join(map(json.JSONEncoder(separators=(",", ":")).encode, self.args)).encode()


class Request(NamedTuple):
    entry: Entry
    python: Python
    rules: Rules
    inputs: Inputs  # A program has just one.
    arity: int | None  # how many arguments the function must take, if that is fixed
    hash_seed: int
    seconds: float
    result_limit: int
    wants_signs: bool = True  # Looking for them takes time, and one process is enough.
    wants_detail: bool = False  # Keep more of what is printed, and the code that `exec` runs.
    clock_ahead: int = 0  # seconds to add to Python's `time.time`

    @property
    def stdin(self) -> bytes:
        text = "".join(self.inputs.args[0]) if self.rules.form == "stdin" else ""
        return text.encode(errors="surrogateescape")

    @property
    def argv(self) -> Args:
        return self.inputs.args[0] if self.rules.form == "argv" else ()

    @property
    def printed_limit(self) -> int:
        return 1024 * 1024 if self.wants_detail else 4096
