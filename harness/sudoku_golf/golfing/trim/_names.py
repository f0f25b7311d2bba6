"""Variables bear marks while code moves, so that none captures another, and get letters last.

A *mark* stands in the tree where the variable's name stood, and holds that name and its scope.
"""

import ast
import re
from collections import Counter
from collections.abc import Iterator
from itertools import count
from string import ascii_letters

MARK = re.compile("\0[^\0]*\0")  # No source holds a NUL.
NAME_FIELDS = ("id", "arg", "attr", "name")  # where a node may spell a name


def mark(name: str, scope: int) -> str:
    return f"\0{name} {scope}\0"


def _unmarked(marked: str) -> str:
    return marked.strip("\0").partition(" ")[0]


def names(*nodes: ast.AST) -> list[str]:
    """The names that these nodes spell, without those of their children."""
    values = (getattr(node, field, None) for node in nodes for field in NAME_FIELDS)
    return [value for value in values if isinstance(value, str)]


def lettered(text: str, in_use: list[str]) -> str:
    """The text with a short name for each mark: its own initial where that is free."""
    uses = Counter(MARK.findall(text))
    # Names of one letter choose first, so that they stay as they are. Then come the most used.
    queue = sorted(uses, key=lambda marked: (len(_unmarked(marked)) > 1, -uses[marked]))
    taken = set(in_use)
    spares = (name for name in _short_names() if name not in taken)
    chosen = {}
    for marked in queue:
        initial = _unmarked(marked)[0]
        chosen[marked] = initial if initial.isascii() and initial not in taken else next(spares)
        taken.add(chosen[marked])
    return MARK.sub(lambda match: chosen[match[0]], text)


def _short_names() -> Iterator[str]:
    yield from ascii_letters
    for number in count():
        yield from (f"{letter}{number}" for letter in ascii_letters)
