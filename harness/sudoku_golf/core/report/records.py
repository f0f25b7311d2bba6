"""Writes a verdict as JSON."""

import json
import math
from decimal import Decimal
from typing import Any

from ..model import Verdict
from ..source import is_huge, literal
from ..text import escape_ci_commands, visible
from .hints import diagnose

_DEEPEST = 200


def as_json(verdict: Verdict) -> dict[str, object]:
    fault = verdict.fault
    message = None
    if fault:
        what, *hints = diagnose(verdict.entry, verdict.hole, fault, verdict.tally.traits)
        what += f", and {visible(fault.outcome.death)}" if fault.outcome.death else ""
        if verdict.hole.rules.is_program and (errors := fault.printed.strip()):
            hints.append(f"Its standard error ended with {literal(errors[-200:])}.")
        message = f"{what}. {' '.join(hints)}" if hints else what
    case = fault and fault.case
    return {
        "entry": verdict.entry.path,
        "hole": verdict.hole.name,
        "verdict": verdict.status,
        "bytes": verdict.entry.size,
        "chars": verdict.entry.chars,
        "cases": verdict.cases,
        "seed": verdict.seed,
        "python": verdict.python.version if verdict.entry.language.is_python else None,
        "sandbox": verdict.sandbox,
        "message": message,
        "input": case and _for_json(verdict.hole.input_as_json(case.args)),
        "expected": fault and _for_json(fault.expected),
        "actual": fault and _for_json(fault.actual),
        "passed": verdict.tally.passed,
        "failed": verdict.tally.failed,
        "seconds": round(verdict.tally.seconds, 3),
        "score": verdict.entry.known_score,
        "language": verdict.entry.language.name,
    }


def json_text(value: object) -> str:
    return escape_ci_commands(json.dumps(value), r"\u005b")


def _for_json(value: Any, depth: int = 0) -> Any:
    """Return the value, with its repr in place of each part that JSON cannot hold."""
    match value:
        case int() if is_huge(value):  # Few readers take one, and Python's own does not.
            return str(Decimal(value))
        case None | str() | int():
            return value
        case float():
            return value if math.isfinite(value) else repr(value)
        case list() | tuple() if depth < _DEEPEST:
            return [_for_json(item, depth + 1) for item in value]
        case dict() if depth < _DEEPEST and all(isinstance(key, str) for key in value):
            return {key: _for_json(item, depth + 1) for key, item in value.items()}
    return literal(value)
