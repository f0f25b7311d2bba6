"""The search: in what order to take steps, and when to ask the judge.

A *sure* edit is nearly always right, so many share one question. A *guess* gets its own.
"""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress

from ._form import Form
from ._program import Program, Rewrite
from ._quoted import unquoted
from ._scopes import mark_variables
from ._steps import Stepper
from ._table import early_rewrites, late_rewrites
from ._text import FAILURES, minified, parse, size, squeeze
from ._writing import write

QUESTION_LIMIT = 100
_SQUEEZE_WORK = 20  # Squeezing a text is about as much work as writing it this many times.
_RIVAL_MARGIN = 1.25  # A draft that is this much longer than the best will not squeeze below it.


def shorten(
    text: str,
    passes: Callable[[str], bool],
    function: str | None = "f",
    is_def: bool = True,
    lengths: Iterable[int] = (),
) -> Iterator[str]:
    """Yield ever shorter versions of a passing entry, each confirmed by `passes`.

    `passes` is asked only about a text that is shorter than the best so far, and never twice.
    `function` is the name that the judge calls, or None if it runs a whole program. Unless
    `is_def`, that name may be bound to any callable. `lengths` are those that an argument has in
    every case.
    """
    record, shown = _Record(text, passes), text
    if (plain := unquoted(text)) and record.is_beaten_by(plain):
        yield (shown := plain)
    with suppress(*FAILURES):
        for best in _Search(record, Form(function, is_def)).run(lengths):
            if best != shown:
                yield (shown := best)
    yield from filter(record.is_beaten_by, _rivals(text, record.best, function))


def _rivals(text: str, best: str, function: str | None) -> list[str]:
    """What is left to try where the rewrites did badly, shortest first."""
    drafts = {best, text, *minified(text, function)}
    near = [squeeze(draft) for draft in drafts if size(draft) < _RIVAL_MARGIN * size(best)]
    return sorted(near, key=lambda draft: (size(draft), draft))


class _Record:
    """The shortest text that has passed. Every question to the judge is asked here."""

    def __init__(self, text: str, passes: Callable[[str], bool]) -> None:
        self.best = text
        self.asked: set[str] = set()
        self._passes = passes

    def is_beaten_by(self, text: str) -> bool:
        """Whether the text is shorter than the best and passes, which makes it the best."""
        if size(text) >= size(self.best) or text in self.asked:
            return False
        self.asked.add(text)
        if not self._passes(text):
            return False
        self.best = text
        return True


class _Search:
    """Moves one program forward, by the steps that the judge lets stand."""

    def __init__(self, record: _Record, form: Form) -> None:
        tree = parse(record.best)
        mark_variables(tree, form.function)
        self.program = Program(tree)
        self.record = record
        self.form = form
        self.stepper = Stepper()

    def run(self, lengths: Iterable[int]) -> Iterator[str]:
        """Yield the best text so far, after each round of questions."""
        if not self.stands(self.program, sure=True):
            return  # The entry depends on how its names are spelled.
        yield self.record.best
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
        while len(self.record.asked) < QUESTION_LIMIT and take(rewrites):
            yield self.record.best

    def take_sure_steps(self, rewrites: list[Rewrite]) -> bool:
        """Take all the sure steps, or those before a wrong one. False if there were none to try."""
        steps = list(self.stepper.steps(self.program, rewrites, sure=True))
        if not steps:
            return False

        def fails(at: int) -> bool:
            return not self.stands(steps[at].program, sure=True)

        if fails(last := len(steps) - 1):
            first_wrong = bisect_left(range(last), True, key=fails)
            self.stepper.refused.add(steps[first_wrong].key)
            steps = steps[:first_wrong]
        if steps:
            self.program = steps[-1].program
        return True

    def take_guess(self, rewrites: list[Rewrite]) -> bool:
        """Take the next guess, if it is right. False if there was none to try."""
        step = next(self.stepper.steps(self.program, rewrites, sure=False), None)
        if step is None:
            return False
        if self.stands(step.program, sure=False):
            self.program = step.program
        else:
            self.stepper.refused.add(step.key)
        return True

    def stands(self, program: Program, sure: bool) -> bool:
        """Whether to go on from this program."""
        text = write(program.tree)
        if size(text) >= size(self.record.best):
            self.stepper.work += _SQUEEZE_WORK * size(text)
            text = squeeze(text)
        if size(text) >= size(self.record.best):
            return sure  # It is no record yet, so the judge is not asked: a sure step is trusted.
        return self.record.is_beaten_by(text)
