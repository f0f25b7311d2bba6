"""Find the index formula and the table of ``golf/hashed_offsets.py``, and print that entry.

A *class* is a kind of row or column. A *numbering* gives each class a byte. A *formula* sends the
numbers of a column ``x`` and a row ``y`` to a *place* in the table, and two pairs of classes may
share a place only if they show the same character. The search looks for the smallest table.

    python tools/search_index.py                  # every formula of the record's shape
    python tools/search_index.py 'x**y%23%x' ...  # formulas of your own

A formula is a Python expression in x and y. Numbers at which it fails, as by dividing by zero,
are passed over. The exit status is 1 if no table fits, and 2 if a formula is of no use at all.
"""

import ast
import operator
import sys
from collections.abc import Callable, Iterator, Sequence
from itertools import product
from typing import NamedTuple

Index = Callable[[int, int], int | None]  # None where the formula fails
Table = dict[int, str]

# Rows and columns alike: cell, thin line, thick line, first edge, last edge.
PICTURE = ("?│║║║", "─┼╫╟╢", "═╪╬╠╣", "═╤╦╔╗", "═╧╩╚╝")
LINES = (3, 0, 1, 0, 1, 0, 2, 0, 1, 0, 1, 0, 2, 0, 1, 0, 1, 0, 4)
BASE = ord("─") - 1  # so that no offset is NUL
SIZES = range(20, 26)  # from a place for each character to a place for each pair

# The entry's width, x%step%y, needs the cell class to be 3 and the others 1 more than a multiple
# of the step. A step of two digits would cost a byte, and so would a number that needs an escape.
CELL = 3
STEPS = range(4, 10)
ESCAPED = b"\n\r'\\"
NUMBERS = [number for number in range(CELL, 128) if number not in ESCAPED]


class BadFormula(Exception):
    pass


class Find(NamedTuple):
    formula: str
    step: int
    numbering: tuple[int, ...]
    table: Table
    size: int


def record_shapes() -> Iterator[str]:
    """Formulas that mix x and y, reduce by a constant, and squeeze the cell column with %x."""
    mixes = ("x*y", "x*-y", "x*~y", "x%y", "-x%y", "~x%y", "x**y", "y**x")
    for mix, modulus in product(mixes, range(20, 28)):
        yield f"{mix}%{modulus}%x"


def compiled(formula: str) -> Index:
    """The formula as a function. Raises BadFormula unless it gives an int for some x and y."""
    try:
        ast.parse(formula.strip(), mode="eval")
        function = eval(f"lambda x, y: ({formula})", {})
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        raise BadFormula(f"{formula!r} is not a Python expression") from None

    def index(x: int, y: int) -> int | None:
        try:
            return operator.index(function(x, y))
        except Exception:
            return None

    if all(index(x, y) is None for x, y in product(NUMBERS, repeat=2)):
        try:
            operator.index(function(CELL, CELL))
        except Exception as error:
            raise BadFormula(f"{formula!r} never gives a place: {error}") from None
    return index


def with_last_class(
    table: Table, numbering: tuple[int, ...], index: Index, size: int
) -> Table | None:
    """The table with the last class's row and column added, or None if they do not fit."""
    table = dict(table)
    last = len(numbering) - 1
    for other in range(last + 1):
        for row, column in (last, other), (other, last):
            place = index(numbering[column], numbering[row])
            character = PICTURE[row][column]
            if place is None or not -size <= place < size:
                return None
            if character != "?" and table.setdefault(place % size, character) != character:
                return None
    return table


def completions(
    table: Table, numbering: tuple[int, ...], step: int, index: Index, size: int
) -> Iterator[tuple[tuple[int, ...], Table]]:
    """Every way to number the remaining classes, each with its table."""
    grown = with_last_class(table, numbering, index, size)
    if grown is None:
        return
    if len(numbering) == len(PICTURE):
        yield numbering, grown
        return
    for number in range(step + 1, 128, step):
        if number not in ESCAPED:
            yield from completions(grown, (*numbering, number), step, index, size)


def search(formulas: Sequence[str]) -> Iterator[Find]:
    """Every find, shortest first by formula and table together."""
    indexes = {formula: compiled(formula) for formula in formulas}
    trials = sorted(product(formulas, SIZES), key=lambda trial: len(trial[0]) + trial[1])
    for formula, size in trials:
        for step in STEPS:
            for numbering, table in completions({}, (CELL,), step, indexes[formula], size):
                yield Find(formula, step, numbering, table, size)


def entry(find: Find) -> str:
    """The source of the entry that a find stands for."""
    lines = "".join(chr(find.numbering[line]) for line in LINES)
    offsets = "".join(
        chr(ord(find.table[place]) - BASE) if place in find.table else "."
        for place in range(find.size)
    )
    piece = f"x%{find.step}%y*chr({BASE}+b'{offsets}'[{find.formula}])or'%2s '%(a.pop(0)or'')"
    return f"def f(a):s=b'{lines}';return'\\n'.join(''.join({piece}for x in s)for y in s)"


def main(arguments: list[str]) -> int:
    # A formula may start with a minus sign, which argparse would take for an option.
    if "-h" in arguments or "--help" in arguments:
        print(__doc__, end="")
        return 0
    try:
        best = next(search(arguments or list(record_shapes())), None)
    except BadFormula as error:
        print(f"{error}. Write one like 'x*~y%23%x', or see --help.", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    if best is None:
        print(f"No table of up to {SIZES[-1]} places fits. Try other formulas.", file=sys.stderr)
        return 1
    source = entry(best)
    print(f"{len(source)} bytes: {best.formula}, classes {best.numbering}", file=sys.stderr)
    print(source)
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
