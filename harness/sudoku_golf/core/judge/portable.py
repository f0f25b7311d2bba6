"""Checks that a function hole can be served in another language, where values cross as JSON."""

import json
import math
from collections.abc import Iterable
from copy import deepcopy
from typing import Any

from ..model import Language, LoadedCase, LoadedHole
from .compare import AcceptRaised


def why_not_served(hole: LoadedHole, cases: Iterable[LoadedCase], language: Language) -> str | None:
    """Return the reason if an entry in this language cannot compete in this hole."""
    if language.is_python or hole.rules.is_program:
        return None
    if not language.driver:
        return f"this hole wants a function, and {language.name} entries can only be whole programs"
    for case in cases:
        for part, value in (("input", case.args), ("result", case.expected)):
            if problem := _problem(value, language, is_input=part == "input"):
                return f"this hole cannot be played in {language.name}: one {part} holds {problem}"
        if hole.accept and not _is_accepted_as_json(hole, case):
            why = "it accepts its own result only with tuples or keys that JSON does not have"
            return f"this hole cannot be played in {language.name}: {why}"
    return None


def _is_accepted_as_json(hole: LoadedHole, case: LoadedCase) -> bool:
    assert hole.accept
    crossed = json.loads(json.dumps(case.expected))
    try:
        return crossed == case.expected or hole.accept(case.args, deepcopy(case.expected), crossed)
    except AcceptRaised:
        return False


def _problem(value: Any, language: Language, is_input: bool) -> str | None:
    match value:
        case int() if abs(value) > language.largest_int:
            return f"an int of {value.bit_length()} bits, which would not arrive exactly"
        case float() if not math.isfinite(value):
            return f"{value}, which JSON does not have"
        case set() | frozenset() | bytes():
            return f"{'bytes' if isinstance(value, bytes) else 'a set'}, which JSON does not have"
        case str() if any("\ud800" <= char <= "\udfff" for char in value if not value.isascii()):
            return "a lone surrogate, which UTF-8 does not have"
        # A result's keys are compared as JSON writes them, so numbers will do there.
        case dict() if any(
            not isinstance(k, str if is_input else str | int | float) for k in value
        ):
            return "a key that is not a string, which JSON does not have"
        case list() if set(map(type, value)) == {int}:  # Most inputs are made of such rows.
            return _problem(max(max(value), -min(value)), language, is_input)
        case dict() | list() | tuple():
            items = value.values() if isinstance(value, dict) else value
            return next(filter(None, (_problem(it, language, is_input) for it in items)), None)
    return None
