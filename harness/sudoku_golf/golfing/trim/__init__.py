"""Shortens a passing entry automatically. The judge checks every result.

1. `text` inlines `eval` and `exec`.
2. `program` gives each variable a unique mark, so that code can move safely.
3. `patterns` lists the rewrites in order, and `rewrites` has those that need code of their own.
4. This module applies the edits that make the program smaller, and undoes those that fail.

A *sure* edit is nearly always right, so one call to the judge checks a whole batch of them.
A *guess* is often wrong, so each one is checked separately.
"""

import ast
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from ..variables import parse
from .patterns import early_rewrites, late_rewrites
from .program import Edit, Form, Program, Rewrite, edited, mark_variables
from .text import SOURCE_ERRORS, inline_eval, minified, size, strip_redundant, write

JUDGE_CALL_LIMIT = 100
_STRIP_WORK = 20  # Stripping a text costs about as much as writing it this many times.
_FALLBACK_MARGIN = 1.25  # Stripping will not save a draft this many times the best size.

# The limit counts work instead of seconds, so that every machine gives the same result.
WORK_LIMIT = 750_000  # bytes of source written
# A key identifies an edit across versions of a program, by its rewrite and the code it matched.
Key = tuple[Rewrite, str]


def shorten(
    text: str,
    passes: Callable[[str], bool],
    function: str | None = "f",
    is_def: bool = True,
    lengths: Iterable[int] = (),
) -> Iterator[str]:
    """Yield ever shorter versions of a passing entry, each confirmed by `passes`.

    `passes` is asked only about a text that is shorter than the best so far, and never twice.
    `function` is the name that the judge calls, or None if it runs a whole program. If `is_def` is
    true, a `def` must define that name; otherwise any callable will do. `lengths` has the length
    of each argument that is equally long in every case.
    """
    shortest, shown = _Shortest(text, passes), text
    if (plain := inline_eval(text)) and shortest.try_candidate(plain):
        yield (shown := plain)
    with suppress(*SOURCE_ERRORS):
        for best in _Search(shortest, Form(function, is_def)).run(lengths):
            if best != shown:
                yield (shown := best)
    yield from filter(shortest.try_candidate, _fallbacks(text, shortest.best, function))


def _fallbacks(text: str, best: str, function: str | None) -> list[str]:
    """Return drafts to try in case the rewrites did badly, shortest first.

    They come from the best text, the original text and python-minifier.
    """
    drafts = {best, text, *minified(text, function)}
    near = [
        strip_redundant(draft) for draft in drafts if size(draft) < _FALLBACK_MARGIN * size(best)
    ]
    return sorted(near, key=lambda draft: (size(draft), draft))


class _Shortest:
    """Keeps the shortest text that has passed. Every call to the judge goes through here."""

    def __init__(self, text: str, passes: Callable[[str], bool]) -> None:
        self.best = text
        self.asked: set[str] = set()
        self._passes = passes

    def try_candidate(self, text: str) -> bool:
        """Make the text the new best if it is shorter and passes. Return true if it was."""
        if size(text) >= size(self.best) or text in self.asked:
            return False
        self.asked.add(text)
        if not self._passes(text):
            return False
        self.best = text
        return True


class _Search:
    """Shortens one program step by step, and undoes the steps that the judge rejects."""

    def __init__(self, shortest: _Shortest, form: Form) -> None:
        tree = parse(shortest.best)
        mark_variables(tree, form.function)
        self.program = Program(tree)
        self.shortest = shortest
        self.form = form
        self.stepper = Stepper()

    def run(self, lengths: Iterable[int]) -> Iterator[str]:
        """Yield the best text so far after each batch of sure edits and each guess."""
        if not self.accepts(self.program, sure=True):
            return  # Renaming the variables broke the entry.
        yield self.shortest.best
        early = early_rewrites(self.form, sorted({*lengths, *self.program.checked_lengths()}))
        while True:
            yield from self.repeat(self.take_sure_steps, early)
            before_guessing = self.program
            yield from self.repeat(self.take_guess, early)
            if self.program is before_guessing:
                break
        yield from self.repeat(self.take_sure_steps, late_rewrites())

    def repeat(
        self, take: Callable[[list[Rewrite]], bool], rewrites: list[Rewrite]
    ) -> Iterator[str]:
        while len(self.shortest.asked) < JUDGE_CALL_LIMIT and take(rewrites):
            yield self.shortest.best

    def take_sure_steps(self, rewrites: list[Rewrite]) -> bool:
        """Apply the sure edits up to the first wrong one. Return false if there were none."""
        steps = list(self.stepper.steps(self.program, rewrites, sure=True))
        if not steps:
            return False

        def fails(at: int) -> bool:
            return not self.accepts(steps[at].program, sure=True)

        if fails(last := len(steps) - 1):
            first_wrong = bisect_left(range(last), True, key=fails)
            self.stepper.rejected.add(steps[first_wrong].key)
            steps = steps[:first_wrong]
        if steps:
            self.program = steps[-1].program
        return True

    def take_guess(self, rewrites: list[Rewrite]) -> bool:
        """Try the next guess, and keep it if it passes. Return false if there was none."""
        step = next(self.stepper.steps(self.program, rewrites, sure=False), None)
        if step is None:
            return False
        if self.accepts(step.program, sure=False):
            self.program = step.program
        else:
            self.stepper.rejected.add(step.key)
        return True

    def accepts(self, program: Program, sure: bool) -> bool:
        """Return true if the search should continue from this program."""
        text = write(program.tree)
        if size(text) >= size(self.shortest.best):
            self.stepper.work += _STRIP_WORK * size(text)
            text = strip_redundant(text)
        if size(text) >= size(self.shortest.best):
            return sure  # Only a new best goes to the judge. Until then, trust sure edits.
        return self.shortest.try_candidate(text)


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
