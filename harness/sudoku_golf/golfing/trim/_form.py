"""All that trim knows of a hole: how the judge runs an entry."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Form:
    function: str | None  # the name that the judge calls, or None for a whole program
    is_def: bool  # whether a `def` must bind that name

    @property
    def is_program(self) -> bool:
        return self.function is None
