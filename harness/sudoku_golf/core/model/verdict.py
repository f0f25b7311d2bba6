"""A verdict: what the judge decided about one entry."""

from typing import Any, Literal, NamedTuple

from .entry import Entry
from .hole import LoadedCase, LoadedHole
from .language import Python
from .outcome import Outcome, Output, Raised, Returned, Traits, WrongType

Status = Literal["pass", "wrong", "error", "timeout", "invalid"]
# What further runs showed a fault to come from.
Cause = Literal["earlier calls", "being first", "hash seed", "chance"]


class Pace(NamedTuple):
    """How a run used up its time, when no case hung."""

    answered: int
    cases: int  # that share the limit
    needed: float  # an estimate of the seconds for all of them
    slow_case: int | None  # the number of a case that took over half of the limit


class Fault(NamedTuple):
    """An outcome that fails the entry, and why."""

    status: Status
    reason: str
    stable_reason: str  # for the scoreboard: no words that differ between Pythons or locales
    outcome: Outcome
    case: LoadedCase | None  # None if no call was under way
    cause: Cause | None = None
    original_case: LoadedCase | None = None  # as the hole made it, with its answer unconverted
    probed_type: str | None = None  # the wrong type that the hole's `probe` got after a timeout
    pace: Pace | None = None  # for a timeout that all the cases caused together

    @property
    def expected(self) -> Any:
        return self.case.expected if self.case else None

    @property
    def has_value(self) -> bool:
        """Whether the entry gave a value that can be compared with the expected one."""
        return isinstance(self.outcome.result, Returned | Output)

    @property
    def actual(self) -> Any:
        """The value that the entry gave, a preview if it has the wrong type, or else None."""
        result = self.outcome.result
        if isinstance(result, Returned | Output):
            return result.value
        return result.preview if isinstance(result, WrongType) else None

    @property
    def wrong_type(self) -> str | None:
        result = self.outcome.result
        return result.type_name if isinstance(result, WrongType) else None

    @property
    def raised(self) -> Raised | None:
        result = self.outcome.result
        if isinstance(result, Output):
            return result.raised
        return result if isinstance(result, Raised) else None

    @property
    def printed(self) -> str:
        return self.outcome.printed.decode(errors="replace")


class Tally(NamedTuple):
    """What is known about the cases. A timeout or a crash leaves later ones uncounted."""

    passed: int = 0
    failed: tuple[int, ...] = ()  # case numbers, from 1
    seconds: float = 0  # the CPU time that counts against the hole's limit
    traits: Traits = Traits()


class Verdict(NamedTuple):
    """It holds no cases but the failing one, since a large contest's would fill the memory."""

    entry: Entry
    hole: LoadedHole
    seed: int
    cases: int
    asked_cases: int | None  # the number of cases that was asked for, if any
    python: Python
    sandbox: str
    fault: Fault | None
    tally: Tally
    warning: str | None  # about the hole, for its organiser

    @property
    def passed(self) -> bool:
        return self.fault is None

    @property
    def status(self) -> Status:
        return self.fault.status if self.fault else "pass"
