"""Says in words where a wrong result first differs from the expected one."""

from copy import deepcopy
from typing import Any

from ..judge import AcceptRaised, comparable, first_difference
from ..model import Fault, LoadedHole
from ..source import literal
from ..text import clip, name_char, plural


def first_mismatch(expected: str, actual: str) -> tuple[int, int, int]:
    """Return where two texts first differ: the index, line and column, each from 0."""
    index = 0
    while index < len(expected) and expected[index] == actual[index : index + 1]:
        index += 1
    same = expected[:index]
    return index, same.count("\n"), len(same.rpartition("\n")[2])


def describe_difference(fault: Fault, hole: LoadedHole) -> str | None:
    if not fault.case:
        return None
    if hole.accept:
        return _refusal(fault, hole)
    expected, actual = comparable(fault.expected, fault.actual, hole.rules)
    if (difference := first_difference(expected, actual)) is None:
        return None
    path, wanted, got = difference
    indices = "".join(f"[{_brief(key)}]" for key in path)
    place = [hole.place(path) or f"result{indices}"] if path else []
    if type(wanted) is type(got) is str:
        index, line, column = first_mismatch(wanted, got)
        by_word = bool(hole.rules.tolerance)  # Close numbers of other lengths shift the columns.
        place.append(f"line {line + 1}" + ("" if by_word else f", column {column + 1}"))
        wanted, got = (_at(text, index, by_word) for text in (wanted, got))
        contrast = f"expected {wanted}, got {got}"
    else:
        contrast = _contrast(wanted, got)
    where = f" at {', '.join(place)}" if place else ""
    tolerance = hole.rules.tolerance
    return f"First difference{where}: {contrast}." + (
        f" Numbers may differ by {tolerance:g}." if tolerance else ""
    )


def _at(text: str, index: int, by_word: bool) -> str:
    """Name the character at the index, or the word that it is in."""
    if index >= len(text):
        return "the end of the text"
    if not by_word or text[index].isspace():
        return name_char(text[index])
    return _brief(text[: index + 1].split()[-1][:-1] + text[index:].split()[0])


def _refusal(fault: Fault, hole: LoadedHole) -> str:
    assert hole.accept
    assert fault.case
    sentence = "This hole has many right answers, and does not accept that one."
    try:
        hole.accept(fault.case.args, deepcopy(fault.expected), deepcopy(fault.actual))
    except AcceptRaised as error:
        return f"{sentence} {error}."
    return sentence


def _contrast(wanted: Any, got: Any) -> str:
    kind = type(wanted)
    if kind is not type(got):
        return f"expected {_with_type(wanted)}, got {_with_type(got)}"
    if kind in (list, tuple):
        return f"expected {plural(len(wanted), 'item')}, got {len(got):,}"
    if kind in (dict, set, frozenset):
        noun = "key" if kind is dict else "member"
        ours, theirs = ({literal(key) for key in side} for side in (wanted, got))
        if missing := ours - theirs:
            return f"the {noun} {clip(min(missing), 60)} is missing"
        if extra := theirs - ours:
            return f"the {noun} {clip(min(extra), 60)} does not belong"
    return f"expected {_brief(wanted)}, got {_brief(got)}"


def _with_type(value: Any) -> str:
    return "None" if value is None else f"the {type(value).__name__} {_brief(value)}"


def _brief(value: Any) -> str:
    return clip(literal(value), 60)
