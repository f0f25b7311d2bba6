"""Families of solvers that each overlook something, as source text for the judge.

Some of them are right all the same, because the other regions imply what they overlook.
"""

from itertools import combinations, permutations, product
from typing import NamedTuple

# Regions 0 to 8 are the rows, 9 to 17 the columns, and 18 to 26 the boxes.
_SOLVER = """\
def regions(i):
    return [i // 9, 9 + i % 9, 18 + i // 27 * 3 + i % 9 // 3]
members = [[] for r in range(27)]
for i in range(81):
    for r in regions(i):
        members[r].append(i)
views = [[(r, j) for r in regions(i) for j in members[r] if not ({unseen})] for i in range(81)]
def search(a, blanks):
    if not blanks:
        yield a[:]
        return
    i = blanks[0]
    seen = [a[j] for r, j in views[i] if not ({unseen_now})]
    for d in {digits}:
        if {allowed}:
            a[i] = d
            yield from search(a, blanks[1:])
    a[i] = 0
def f(a):
    found = search(a, [i for i in {cells} if not a[i]])
    return {result}
"""
_BY_COLUMN = "[k % 9 * 9 + k // 9 for k in range(81)]"


class Flaw(NamedTuple):
    """Expressions in the blank `i`, a cell `j` of its region `r`, the board `a` and a digit `d`."""

    unseen: str = "False"
    unseen_now: str = "False"  # may depend on the board
    allowed: str = "d not in seen"


class Habit(NamedTuple):
    """The choices that make no difference to a right solver."""

    cells: str
    digits: str
    result: str


HABITS = [
    Habit(*choices)
    for choices in product(
        ("range(81)", "range(81)[::-1]", _BY_COLUMN, _BY_COLUMN + "[::-1]"),
        ("range(1, 10)", "range(9, 0, -1)", "(8, 1, 9, 2, 5, 3, 7, 4, 6)"),
        ("next(found)", "[*found][-1]", "max(found)", "sum(found, [])"),
    )
]


def source(flaw: Flaw, habit: Habit) -> str:
    return _SOLVER.format(**flaw._asdict(), **habit._asdict())


def _ignoring(*regions: int) -> Flaw:
    return Flaw(f"r in {regions}")


# A cell's row and its column.
_LINES = ("{} // 9", "{} % 9")

FAMILIES = {
    "a cell": [Flaw(f"j == {cell}") for cell in range(81)],
    "the centre and one other cell, as a pair": [
        Flaw(f"i + j == {40 + other} and i in {40, other}")
        for other in range(81)
        if other != 40 and (other // 9 == 4 or other % 9 == 4 or abs(other - 40) in (8, 10))
    ],
    "a region": [_ignoring(region) for region in range(27)],
    "two rows or two columns": [
        _ignoring(*pair) for start in (0, 9) for pair in combinations(range(start, start + 9), 2)
    ],
    "one line, from another": [
        Flaw(f"({line.format('i')}, {line.format('j')}) == {pair}")
        for line in _LINES
        for pair in permutations(range(9), 2)
    ],
    "some boxes": [
        _ignoring(*boxes) for size in (4, 6) for boxes in combinations(range(18, 27), size)
    ],
    "one place in every box": [
        Flaw(f"r > 17 and ({row} % 3, {column} % 3) == {place}")
        for row, column in product(("j // 9", "(j // 9 - i // 9)"), ("j", "(j - i)"))
        for place in product(range(3), repeat=2)
    ],
    "a digit": [
        Flaw(allowed=rule.format(digit))
        for digit in range(1, 10)
        for rule in (
            "d not in seen or d == {}",
            "d not in seen and d != {}",
            "d not in seen and (d != {} or d in a)",
        )
    ],
    "an offset, while a digit is absent": [
        Flaw(
            unseen_now=f"({line.format('j')} - {line.format('i')}) % 9 == {offset}"
            f" and {digit} not in a"
        )
        for line, offset, digit in product(_LINES, range(1, 9), range(1, 10))
    ],
}
