"""Finds where two values of plain data first differ."""

from typing import Any, NamedTuple


class Difference(NamedTuple):
    path: tuple[Any, ...]  # the indices and keys that lead there
    expected: Any
    actual: Any


def first_difference(expected: Any, actual: Any) -> Difference | None:
    """Return None if they have the same types and values at every depth. NaN equals NaN."""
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
    """Return a form of the value in which 1 differs from True, and NaN equals NaN."""
    kind = type(value)
    if kind in (set, frozenset, tuple):
        return kind, (tuple if kind is tuple else frozenset)(map(_typed, value))
    return kind, value if value == value else "NaN"


def trimmed_lines(text: str) -> str:
    """Remove white space at the end of each line and of the whole."""
    return "\n".join([line.rstrip() for line in text.split("\n")]).rstrip()
