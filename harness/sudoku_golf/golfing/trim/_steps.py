"""Find the edits that make a program smaller. Whether they are right is not asked here."""

import ast
from collections.abc import Iterator
from typing import NamedTuple

from ._program import Edit, Program, Rewrite, edited
from ._text import size
from ._writing import write

# A count, not seconds, so that the result does not depend on the machine.
WORK_LIMIT = 750_000  # bytes of source written

Key = tuple[Rewrite, str]  # tells an edit again in a later program: its rewrite and its site's code


class Cost(NamedTuple):
    size: int
    nodes: int  # At the same size, a simpler tree may open the way for another rewrite.


class Step(NamedTuple):
    """The program after one edit."""

    program: Program
    cost: Cost
    key: Key


class Stepper:
    """Makes steps until its work is used up, and never offers one again that was refused."""

    def __init__(self) -> None:
        self.work = 0
        self.refused: set[Key] = set()

    def steps(self, program: Program, rewrites: list[Rewrite], sure: bool) -> Iterator[Step]:
        """Ever smaller programs, each one edit from the last: sure edits only, or guesses only."""
        cost, skipped = _cost(program), set(self.refused)
        while step := self._first_gain(program, cost, _edits(program, rewrites, sure), skipped):
            yield step
            program, cost = step.program, step.cost

    def _first_gain(
        self, program: Program, cost: Cost, edits: Iterator[tuple[Key, Edit]], skipped: set[Key]
    ) -> Step | None:
        """The first of the edits that lowers the cost. Those that do not are added to `skipped`."""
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
    """The step that the edit makes, or None if its result cannot be written."""
    try:
        after = Program(edited(program.tree, edit.changes))
        return Step(after, _cost(after), key)
    except ValueError:
        return None


def _cost(program: Program) -> Cost:
    return Cost(size(write(program.tree)), len(program.parent))
