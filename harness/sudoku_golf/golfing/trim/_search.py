"""The search: which edits to try, in what order, and when to ask the judge."""

import ast
from bisect import bisect_left
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice

from ._names import mark_variables
from ._program import Program, Rewrite, edited
from ._table import EARLY, LATE
from ._text import FAILURES, minified, parse, size, squeeze
from ._writing import write

# Limits are counts, not seconds, so that the result does not depend on the machine.
QUESTION_LIMIT = 100
WORK_LIMIT = 750_000  # bytes of source written


def shorten(text: str, passes: Callable[[str], bool]) -> Iterator[str]:
    """Yield ever shorter versions of a passing entry, each confirmed by `passes`.

    `passes` is asked only about a text that is shorter than the best so far, and never twice.
    """
    search = _Search(text, passes)
    with suppress(*FAILURES):
        yield from search.rewrite()
    # The minifier and the entry's own text cost a question only where the rewrites did badly.
    rivals = (d for d in {search.best, text, *minified(text)} if size(d) < 1.25 * size(search.best))
    yield from filter(search.improves, sorted(map(squeeze, rivals), key=lambda d: (size(d), d)))


class _Search:
    def __init__(self, text: str, passes: Callable[[str], bool]) -> None:
        self.best, self.passes = text, passes
        self.asked: set[str] = set()
        self.refused: set[object] = set()  # the edits that the judge turned down
        self.work = 0

    def improves(self, text: str) -> bool:
        """Whether the text is shorter than the best and passes, which makes it the best."""
        if size(text) < size(self.best) and text not in self.asked:
            self.asked.add(text)
            self.best = text if self.passes(text) else self.best
            return self.best is text
        return False

    def stands(self, program: Program, sure: bool = True) -> bool:
        """Whether to go on from this program. A sure step that gains nothing yet is trusted."""
        if size(text := write(program.tree)) >= size(self.best):
            self.work += 20 * size(text)
            text = squeeze(text)
        return self.improves(text) if size(text) < size(self.best) else sure

    def rewrite(self) -> Iterator[str]:
        tree = parse(self.best)
        mark_variables(tree)
        self.program, start, before = Program(tree), None, self.best
        if not self.stands(self.program):
            return  # The entry depends on how its names are spelled.
        yield from {self.best} - {before}
        while start is not self.program:
            yield from self.advance(EARLY, sure=True)
            start = self.program
            yield from self.advance(EARLY, sure=False)
        yield from self.advance(LATE, sure=True)

    def advance(self, rewrites: list[Rewrite], sure: bool) -> Iterator[str]:
        """Sure edits are judged all at once, and bisected if they fail. Guesses go one by one."""
        while len(self.asked) < QUESTION_LIMIT:
            chain = list(islice(self.steps(rewrites, sure), None if sure else 1))
            before, kept = self.best, len(chain)
            if chain and not self.stands(chain[-1][0], sure):
                kept = bisect_left(chain, True, hi=kept - 1, key=lambda s: not self.stands(s[0]))
                self.refused.add(chain[kept][1])
            self.program = chain[kept - 1][0] if kept else self.program
            yield from {self.best} - {before}
            if not chain:
                return

    def steps(self, rewrites: list[Rewrite], sure: bool) -> Iterator[tuple[Program, object]]:
        """Ever smaller programs, each one edit from the last, with a key for that edit."""
        program, fruitless = self.program, set(self.refused)
        cost = size(write(program.tree)), len(program.parent)
        while True:
            for rewrite, edit in ((r, e) for r in rewrites for e in r(program) if e.sure == sure):
                if self.work > WORK_LIMIT:
                    return
                if (key := (rewrite, ast.dump(edit.site))) not in fruitless:
                    self.work += cost[0]
                    with suppress(ValueError):
                        after = Program(edited(program.tree, edit.changes))
                        if (new := (size(write(after.tree)), len(after.parent))) < cost:
                            break
                    fruitless.add(key)
            else:
                return
            program, cost = after, new
            yield program, key
