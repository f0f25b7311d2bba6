"""The first thing that went wrong in one process."""

from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from .case import Case

Status = Literal["pass", "wrong", "error", "timeout", "invalid"]


class Raised(NamedTuple):
    """An exception, at the deepest point in the entry's own source."""

    name: str
    text: str
    line: int  # from 1, or 0 if unknown
    offset: int  # into the line, in UTF-8 bytes
    variables: str  # that frame's small ones, as "x = 1, y = 2"

    @property
    def summary(self) -> str:
        return f"raised {self.name}" + (f" on line {self.line}" if self.line else "")


@dataclass(frozen=True)
class Fault:
    status: Status
    reason: str
    # For the scoreboard, if the reason quotes a text that differs between Pythons or locales.
    stable_reason: str | None = None
    call: int | None = None  # from 0; None if no call was under way
    case: Case | None = None
    expected: Any = None
    has_result: bool = False
    actual: Any = None  # if the type is wrong, a preview of the value
    wrong_type: str | None = None
    raised: Raised | None = None
    printed: str = ""  # of a program, its standard error
    exit_status: int | None = None  # of a program
    has_return: bool = False  # whether the source of the function returns a value anywhere
    probed_type: str | None = None  # the wrong type that it gave for the hole's probe
    depends_on: Literal["earlier calls", "being first", "hash seed"] | None = None
