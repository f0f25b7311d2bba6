"""The data that rewrites work on: an indexed syntax tree, and edits to it."""

import ast
import operator
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from ...core.source.scopes import names_in


@dataclass(frozen=True)
class Form:
    """How the judge runs an entry. This is all that trim needs to know about a hole."""

    function: str | None  # the name that the judge calls, or None for a whole program
    is_def: bool  # whether a `def` must bind that name

    @property
    def is_program(self) -> bool:
        return self.function is None


class Edit(NamedTuple):
    """One change that a rewrite proposes."""

    site: ast.AST  # the node that the rewrite matched
    changes: dict[Any, Any]  # maps each old node to the node or statements that replace it
    sure: bool = True  # true if the edit is nearly always right, false if it is a guess


class Program:
    """A syntax tree, indexed by node type, parent and name. The tree is never modified."""

    def __init__(self, tree: Any) -> None:
        self.tree = tree
        self.parent: dict[Any, Any] = {}
        self.nodes: dict[type, list[Any]] = defaultdict(list)
        self.reads: dict[str, list[Any]] = defaultdict(list)
        self.writes: dict[str, list[Any]] = defaultdict(list)
        for node in ast.walk(tree):
            self.parent.update(dict.fromkeys(ast.iter_child_nodes(node), node))
            self.nodes[type(node)].append(node)
            uses = self.reads if isinstance(getattr(node, "ctx", None), ast.Load) else self.writes
            for name in names_in(node):
                uses[name].append(node)
        # A `while` or recursion suggests a search. Moving work into its loops could be very slow.
        self.may_search = bool(self.nodes[ast.While]) or any(
            self.is_recursive(node.name, node) for node in self.nodes[ast.FunctionDef]
        )

    def ancestors(self, node: Any) -> list[Any]:
        """Return the node and every node that contains it, innermost first."""
        return [node, *self.ancestors(self.parent[node])] if node in self.parent else [node]

    def is_recursive(self, name: str, definition: ast.stmt) -> bool:
        return any(definition in self.ancestors(read) for read in self.reads[name])

    def checked_lengths(self) -> Iterator[int]:
        """Yield each positive number that the program compares a `len` to with `==` or `!=`."""
        for node in self.nodes[ast.Compare]:
            match node:
                case ast.Compare(
                    ast.Call(ast.Name("len")), [ast.Eq() | ast.NotEq()], [ast.Constant(int(length))]
                ) if length > 0:
                    yield length

    def statements_from(self, statement: ast.stmt) -> list[ast.stmt]:
        """Return the statement and those that follow it in its block."""
        blocks = (value for _, value in ast.iter_fields(self.parent[statement]))
        block = next(block for block in blocks if isinstance(block, list) and statement in block)
        return block[block.index(statement) :]


Rewrite = Callable[[Program], Iterator[Edit]]
_ARITHMETIC = {ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul}


def contains(node: ast.AST, kinds: Any) -> bool:
    return any(isinstance(part, kinds) for part in ast.walk(node))


def edited(node: Any, changes: dict[Any, Any]) -> Any:
    """Return a copy of a node or list of nodes, with the changes made and constants folded."""
    if isinstance(node, list):
        items = [edited(item, changes) for item in node]
        return [part for item in items for part in (item if isinstance(item, list) else [item])]
    if not isinstance(node, ast.AST):
        return node
    if node in changes:
        return edited(changes[node], {})
    if not node._fields:
        return node
    fields = {field: edited(value, changes) for field, value in ast.iter_fields(node)}
    if fields.get("body") == []:
        fields["body"] = [ast.Expr(ast.Constant(0))]
    match copy := type(node)(**fields):
        case ast.BinOp(ast.Constant(int(a)), op, ast.Constant(int(b))) if type(op) in _ARITHMETIC:
            value = _ARITHMETIC[type(op)](a, b)
            return ast.Constant(value) if value >= 0 else copy
    return copy
