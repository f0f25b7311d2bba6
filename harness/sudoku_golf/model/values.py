"""Plain data: where two values first differ, and how a value is written as Python."""

import math
from typing import Any, NamedTuple

from ..base.text import escape, escape_ci_commands, is_invisible

_DEEPEST_WRITTEN = 150  # Python reads no more than 200 open brackets.
_MOST_BITS = 14_000  # nor, by default, a decimal int of more than 4,300 digits


class Difference(NamedTuple):
    path: tuple[Any, ...]  # the indices and keys that lead there
    expected: Any
    actual: Any


def first_difference(expected: Any, actual: Any) -> Difference | None:
    """None if they have the same types and values, all the way down. NaN is the same as NaN."""
    kind = type(expected)
    if kind is not type(actual):
        return Difference((), expected, actual)
    if kind is dict:
        if _typed(set(expected)) != _typed(set(actual)):
            return Difference((), expected, actual)
        theirs = {_typed(key): value for key, value in actual.items()}
        parts = [(key, value, theirs[_typed(key)]) for key, value in expected.items()]
    elif kind in (list, tuple):
        parts = list(zip(range(len(expected)), expected, actual, strict=False))
    else:
        return None if _typed(expected) == _typed(actual) else Difference((), expected, actual)
    for key, wanted, got in parts:
        if inner := first_difference(wanted, got):
            return inner._replace(path=(key, *inner.path))
    return None if len(expected) == len(actual) else Difference((), expected, actual)


def _typed(value: Any) -> object:
    """A stand-in for a set or a key that tells 1 from True, and knows NaN again."""
    kind = type(value)
    if kind in (set, frozenset, tuple):
        return kind, (tuple if kind is tuple else frozenset)(map(_typed, value))
    return kind, value if value == value else "NaN"


def trimmed_lines(text: str) -> str:
    """The text less white space at the end of each line and of the whole."""
    return "\n".join([line.rstrip() for line in text.split("\n")]).rstrip()


def is_huge(number: int) -> bool:
    return number.bit_length() > _MOST_BITS


def literal(value: Any, depth: int = 0) -> str:
    """Python source for the value, on one line, with no invisible character."""
    if depth > _DEEPEST_WRITTEN:
        return "..."
    match value:
        case str() | bytes():
            text = escape_ci_commands(repr(value), r"\x5b")
            return "".join([escape(char) if is_invisible(char) else char for char in text])
        case int() if is_huge(value):
            return hex(value)
        case float() if not math.isfinite(value):
            return f"float('{value}')"
        case dict():
            pairs = [f"{literal(k, depth + 1)}: {literal(v, depth + 1)}" for k, v in value.items()]
            return "{" + ", ".join(pairs) + "}"
        case list():
            return "[" + ", ".join([literal(item, depth + 1) for item in value]) + "]"
        case tuple():
            items = [literal(item, depth + 1) for item in value]
            return "(" + ", ".join(items) + ("," if len(items) == 1 else "") + ")"
        case set() | frozenset() if value:
            members = "{" + ", ".join(sorted([literal(item, depth + 1) for item in value])) + "}"
            return members if type(value) is set else f"frozenset({members})"
    return repr(value)
