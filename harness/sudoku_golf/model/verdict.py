"""What the judge decided about one entry."""

from dataclasses import dataclass
from typing import Literal

from sudoku_board import Board

from .entry import Entry
from .hole import Result
from .run import Run

Status = Literal["pass", "wrong", "error", "timeout", "invalid"]


@dataclass(frozen=True)
class Raised:
    """An exception, at the deepest point in the entry's own source."""

    name: str
    text: str
    line: int  # from 1, or 0 if unknown
    offset: int  # into the line, in UTF-8 bytes


@dataclass(frozen=True)
class Fault:
    """The first thing that went wrong in one process."""

    status: Status
    reason: str  # the same whenever the entry fails like this, so that it can be committed
    call: int | None = None  # from 0; None if no call was under way
    board: Board | None = None
    expected: Result | None = None
    actual: Result | None = None  # if the type is wrong, a preview of the value
    wrong_type: str | None = None
    raised: Raised | None = None
    printed: str = ""
    depends_on: Literal["earlier calls", "being first", "hash seed"] | None = None


@dataclass(frozen=True)
class Verdict:
    entry: Entry
    run: Run
    sandbox: str
    fault: Fault | None

    @property
    def passed(self) -> bool:
        return self.fault is None

    @property
    def status(self) -> Status:
        return self.fault.status if self.fault else "pass"
