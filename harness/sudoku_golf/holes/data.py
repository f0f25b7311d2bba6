"""Makes a hole from stored examples, whatever format they were read from."""

from collections.abc import Callable
from pathlib import Path
from random import Random
from typing import NamedTuple

from ..core.errors import GolfError
from ..core.files import display_path
from ..core.model.hole import LoadedCase, LoadedHole, Rules


class Content(NamedTuple):
    statement: str
    rules: Rules
    cases: list[LoadedCase]


def data_hole(name: str, path: Path, read: Callable[[], Content]) -> LoadedHole:
    def checked() -> Content:
        content = read()
        if content.rules.compare == "quine":
            return content._replace(cases=[])
        if not content.cases:
            raise GolfError(f"{display_path(path)}: it has no cases; give at least one example")
        return content

    statement, rules, cases = checked()
    unused = [cases]

    def own_cases(rng: Random, count: int | None) -> list[LoadedCase]:
        """The hole does not keep its cases, since a large contest's would fill the memory."""
        return unused.pop() if unused else checked().cases

    return LoadedHole(name, statement, rules, own_cases)
