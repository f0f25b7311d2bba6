"""Reads a hole in JSON: examples, and perhaps a statement and rules."""

import json
from collections.abc import Mapping
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from ...base.errors import GolfError, nearest
from ...base.files import display_path, read_file
from ...base.text import clip
from ...model.hole import LoadedCase, LoadedHole, Rules
from ...runtime import DEPTH_LIMIT
from ...source.literals import literal
from .declaration import check_rules, input_problem, result_problem, with_defaults

_KEYS = ("input", "args", "output")


class _Content(NamedTuple):
    statement: str
    rules: Rules
    cases: list[LoadedCase]


def load_json_hole(path: Path, shared_rules: Mapping[str, Any]) -> LoadedHole:
    statement, rules, cases = _read(path, shared_rules)
    unused = [cases]

    def own_cases(rng: Random, count: int | None) -> list[LoadedCase]:
        """The hole does not keep its cases, since a large contest's would fill the memory."""
        return unused.pop() if unused else _read(path, shared_rules).cases

    return LoadedHole(path.stem, statement, rules, own_cases)


def _read(path: Path, shared_rules: Mapping[str, Any]) -> _Content:
    data = read_file(path)
    try:
        return _content(_parse(data), shared_rules)
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise GolfError(f"{display_path(path)}, {where}: this is not JSON: {error.msg}") from None
    except UnicodeDecodeError:
        raise GolfError(f"{display_path(path)} is not UTF-8; save it as that") from None
    except RecursionError:
        raise GolfError(f"{display_path(path)} is nested over {DEPTH_LIMIT} levels deep") from None
    except GolfError as error:
        raise GolfError(f"{display_path(path)}: {error}") from None


def _parse(data: bytes) -> Any:
    brackets = data.translate(None, bytes(set(range(256)) - set(b"[]{}")))
    try:
        document = json.loads(data)
    except ValueError:  # If it is just an int too long for Python, Decimal reads it.
        from decimal import Decimal

        document = json.loads(data, parse_int=lambda digits: int(Decimal(digits)))
    if _may_be_deep(brackets):
        _descend(document, DEPTH_LIMIT)
    return document


def _may_be_deep(brackets: bytes) -> bool:
    """Nearly every file's brackets cancel out in a few rounds, and that spares a slow walk."""
    for _ in range(10):
        brackets = brackets.replace(b"[]", b"").replace(b"{}", b"")
    return bool(brackets)


def _descend(value: Any, depth: int) -> None:
    if depth < 0:
        raise RecursionError
    if isinstance(value, list | dict):
        for item in value.values() if isinstance(value, dict) else value:
            _descend(item, depth - 1)


def _content(document: Any, shared_rules: Mapping[str, Any]) -> _Content:
    if not isinstance(document, list | dict):
        raise GolfError('it should be a list of examples, such as [{"input": 4, "output": "IV"}]')
    groups = dict(document) if isinstance(document, dict) else {"": document}
    statement, own_rules = groups.pop("statement", ""), groups.pop("rules", {})
    if not isinstance(statement, str):
        raise GolfError('"statement" should be a string')
    if not isinstance(own_rules, dict):
        raise GolfError('"rules" should be an object, such as {"function": "p"}')
    check_rules(own_rules)
    rules = with_defaults({**shared_rules, **own_rules}, compare="json")

    cases = []
    for group, examples in groups.items():
        if group in _KEYS:
            raise GolfError("it is one example; put it in a list, with [ and ]")
        if not isinstance(examples, list):
            advice = nearest(group, ("statement", "rules"))
            raise GolfError(f"{group!r} is not a list of examples; {advice}")
        for number, example in enumerate(examples, 1):
            try:
                cases.append(_case(example, rules))
            except GolfError as error:
                where = f"example {number}" + (f" of {group!r}" if group else "")
                raise GolfError(f"{where}, {clip(literal(example), 120)}: {error}") from None
    if not cases:
        raise GolfError("it has no cases; give at least one example")
    return _Content(statement, rules, cases)


def _case(example: Any, rules: Rules) -> LoadedCase:
    if not isinstance(example, dict):
        raise GolfError('it should be an object, such as {"input": 4, "output": "IV"}')
    for key in example:
        if key not in _KEYS:
            raise GolfError(f"there is no key {key!r}; {nearest(key, _KEYS)}")
    if "output" not in example:
        raise GolfError('it has no "output"')
    if "input" in example and "args" in example:
        raise GolfError('it has both "input" and "args"; keep one')
    args, output = example.get("args", []), example["output"]
    if not isinstance(args, list):
        raise GolfError('"args" should be a list; for one argument, write "input"')
    given = (example["input"],) if "input" in example else tuple(args)
    if problem := input_problem(rules, given) or result_problem(rules, output):
        raise GolfError(problem)
    return LoadedCase(given, output, "edge")
