"""Writes plain data as Python source."""

import math
from typing import Any

from ..text import escape, escape_ci_commands, is_invisible

_DEEPEST_WRITTEN = 150  # Python reads no more than 200 open brackets.
_MOST_BITS = 14_000  # By default, Python reads no decimal int of more than 4,300 digits


def is_huge(number: int) -> bool:
    return number.bit_length() > _MOST_BITS


def literal(value: Any, depth: int = 0) -> str:
    """Return Python source for the value, on one line, with no invisible character."""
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
