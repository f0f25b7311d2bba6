"""A case: one input with its expected result."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

Args = tuple[Any, ...]


@dataclass(eq=False, slots=True)
class Case:
    args: Args
    expected: Callable[[], Any]  # a call, so that a hole may work it out while the entry runs
    # The first process answers the edge and random cases. The next ones share the extra cases.
    kind: Literal["edge", "random", "extra"] = "random"
    work: float = 1  # its share of the time limit, beside an ordinary case's
    seed: int | None = None  # of the rng that the hole's generator made it from
