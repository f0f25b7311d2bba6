"""Compile a line of the pattern table into a rewrite. `_table` explains the notation."""

import ast
from collections.abc import Callable, Iterator
from typing import Any

from ._program import Edit, Program, Rewrite, contains, edited

_PLACEHOLDER_KINDS: dict[str, Callable[[Any, Program], bool]] = {
    "ABCD": lambda node, _: not isinstance(node, ast.Starred | ast.Slice),
    "MN": lambda node, _: isinstance(node, ast.Constant) and type(node.value) is int,
    "P": lambda node, _: isinstance(node, ast.Compare),
    "S": lambda node, _: isinstance(node, ast.Constant) and type(node.value) is str,
    "UV": lambda node, program: (
        not (program.may_search and contains(node, ast.Call | ast.Subscript))
    ),
    "XY": lambda node, _: isinstance(node, ast.Name),
}
_PLACEHOLDERS = {letter: fits for letters, fits in _PLACEHOLDER_KINDS.items() for letter in letters}


def pattern(line: str) -> Rewrite:
    """Return a rewrite that proposes an edit wherever the left side of the line matches."""
    sure = "=>" in line
    sides = line.removeprefix("test: ").replace(r"\n", "\n").split("=>" if sure else "~>")
    old, new = (ast.parse(side.strip()).body for side in sides)
    # If both sides are expressions, the pattern also matches inside a statement.
    bare = all(len(side) == 1 and isinstance(side[0], ast.Expr) for side in (old, new))
    shape: Any = [old[0].value] if bare and isinstance(old[0], ast.Expr) else old

    def rewrite(program: Program) -> Iterator[Edit]:
        for node in program.nodes[type(shape[0])]:
            run = (
                [node]
                if bare
                else program.statements_from(node)[: None if _rest_name(old[-1]) else len(old)]
            )
            found: dict[str, Any] = {}
            if _match(shape, run, found, program):
                filled = _substitute(new, found)[0].value if bare else _substitute(new, found)
                if not line.startswith("test: ") or _is_condition(node, program):
                    yield Edit(node, {gone: [] for gone in run} | {node: filled}, sure)

    return rewrite


def _is_condition(node: ast.AST, program: Program) -> bool:
    """Return true if only the truth of the node's value matters, as after `if` or `not`."""
    if isinstance(parent := program.parent[node], ast.BoolOp):
        return _is_condition(parent, program)
    negated = isinstance(getattr(parent, "op", None), ast.Not)
    return negated or node in (getattr(parent, "test", None), *getattr(parent, "ifs", ()))


def _rest_name(shape: Any) -> str:
    """Return "BODY" or "REST" if this part of a pattern matches the rest of a list, else ""."""
    inner = getattr(shape, "target" if isinstance(shape, ast.comprehension) else "value", None)
    return inner.id if isinstance(inner, ast.Name) and inner.id in ("BODY", "REST") else ""


def _match(shape: Any, node: Any, found: dict[str, Any], program: Program) -> bool:
    """Return true if the node fits the pattern. Store what each placeholder matched in `found`."""
    if isinstance(shape, list):
        if shape and (name := _rest_name(shape[-1])):
            shape, node, found[name] = shape[:-1], node[: len(shape) - 1], node[len(shape) - 1 :]
        pairs = zip(shape, node, strict=False)
        return len(shape) == len(node) and all(_match(a, b, found, program) for a, b in pairs)
    if isinstance(shape, ast.Name) and shape.id in _PLACEHOLDERS and isinstance(node, ast.AST):
        first: Any = found.setdefault(shape.id, node)
        same = first is node or ast.unparse(first) == ast.unparse(node)
        return same and _PLACEHOLDERS[shape.id](node, program)
    if type(shape) is not type(node) or not isinstance(shape, ast.AST):
        return type(shape) is type(node) and bool(shape == node)
    return all(_match(part, getattr(node, f), found, program) for f, part in ast.iter_fields(shape))


def _substitute(shape: list[ast.stmt], found: dict[str, Any]) -> Any:
    """Return a copy of the pattern, with each placeholder replaced by what it matched."""
    changes = {}
    for node in ast.walk(ast.Module(shape, [])):
        if name := _rest_name(node):
            changes[node] = found[name]
        elif isinstance(node, ast.Name) and node.id in _PLACEHOLDERS:
            changes[node] = edited(found[node.id], {})
            changes[node].ctx = node.ctx
    return edited(shape, changes)
