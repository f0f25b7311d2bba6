"""The rules that a hole may set, and the values that each may have."""

import keyword
from collections.abc import Mapping

from ..base.errors import GolfError, nearest
from .values import literal

PROGRAM_FORMS = ("stdin", "argv")
FORMS = ("def", "callable", *PROGRAM_FORMS)
RULES = ("form", "function", "compare", "source", "seconds", "cases")
MOST_CASES = 1_000_000

_CHOICES = {"form": FORMS, "compare": ("exact", "json", "lines"), "source": ("utf-8", "bytes")}
_MOST_SECONDS = 86_400


def check_rules(rules: Mapping[str, object]) -> None:
    for rule, value in rules.items():
        if rule not in RULES:
            raise GolfError(f"there is no rule {rule!r}; {nearest(rule, RULES)}")
        if advice := _advice(rule, value):
            raise GolfError(f"{rule} cannot be {literal(value):.80}; {advice}")


def _advice(rule: str, value: object) -> str | None:
    """What to write instead, if the value is wrong."""
    match rule, value:
        case _, bool():
            pass
        case "function", str(name) if name.isidentifier() and not keyword.iskeyword(name):
            return None
        case "seconds", int(seconds) | float(seconds) if 0 < seconds <= _MOST_SECONDS:
            return None
        case "cases", int(cases) if 1 <= cases <= MOST_CASES:
            return None
    if rule in _CHOICES:
        return (
            None if value in _CHOICES[rule] else nearest(literal(value).strip("'"), _CHOICES[rule])
        )
    return {
        "function": "give a Python name, such as 'f'",
        "seconds": f"give a number above 0, up to {_MOST_SECONDS:,}",
        "cases": f"give a whole number from 1 to {MOST_CASES:,}",
    }[rule]
