"""Find the edits that make a program smaller. `_search` checks whether they are right."""

import ast
from collections.abc import Iterator
from typing import NamedTuple

from ._program import Edit, Program, Rewrite, edited
from ._text import size
from ._writing import write

# The limit counts work instead of seconds, so that every machine gives the same result.
WORK_LIMIT = 750_000  # bytes of source written

# A key identifies an edit across versions of a program, by its rewrite and the code it matched.
Key = tuple[Rewrite, str]


class Cost(NamedTuple):
    size: int
    nodes: int  # At the same size, a simpler tree may let another rewrite match.


class Step(NamedTuple):
    """The program after one edit."""

    program: Program
    cost: Cost
    key: Key


class Stepper:
    """Applies edits until it reaches WORK_LIMIT. It skips those listed in `rejected`."""

    def __init__(self) -> None:
        self.work = 0
        self.rejected: set[Key] = set()

    def steps(self, program: Program, rewrites: list[Rewrite], sure: bool) -> Iterator[Step]:
        """Yield ever smaller programs, one edit apart. Use only sure edits, or only guesses."""
        cost, skipped = _cost(program), set(self.rejected)
        while step := self._first_improvement(
            program, cost, _edits(program, rewrites, sure), skipped
        ):
            yield step
            program, cost = step.program, step.cost

    def _first_improvement(
        self, program: Program, cost: Cost, edits: Iterator[tuple[Key, Edit]], skipped: set[Key]
    ) -> Step | None:
        """Apply the first edit that lowers the cost. Add the edits before it to `skipped`."""
        for key, edit in edits:
            if self.work > WORK_LIMIT:
                break
            if key in skipped:
                continue
            self.work += cost.size
            if (step := _step(program, key, edit)) and step.cost < cost:
                return step
            skipped.add(key)
        return None


def _edits(program: Program, rewrites: list[Rewrite], sure: bool) -> Iterator[tuple[Key, Edit]]:
    for rewrite in rewrites:
        for edit in rewrite(program):
            if edit.sure == sure:
                yield (rewrite, ast.dump(edit.site)), edit


def _step(program: Program, key: Key, edit: Edit) -> Step | None:
    """Apply the edit. Return None if the result cannot be written as Python 3.11."""
    try:
        after = Program(edited(program.tree, edit.changes))
        return Step(after, _cost(after), key)
    except ValueError:
        return None


def _cost(program: Program) -> Cost:
    return Cost(size(write(program.tree)), len(program.parent))
