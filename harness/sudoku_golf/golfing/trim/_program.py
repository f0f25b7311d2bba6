"""A syntax tree with the look-ups that rewrites need, and how an edit makes a new one."""

import ast
import operator
from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from ._names import names


class Edit(NamedTuple):
    site: ast.AST
    changes: dict[Any, Any]  # for each node to go, the node or the statements in its place
    sure: bool = True  # nearly always right, as against a guess


class Program:
    """A tree that is never changed, indexed by type, by parent and by name."""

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
            for name in names(node):
                uses[name].append(node)
        # In a program that searches, work that is moved into a loop can take for ever.
        self.searches = bool(self.nodes[ast.While]) or any(
            self.is_recursive(node.name, node) for node in self.nodes[ast.FunctionDef]
        )

    def around(self, node: Any) -> list[Any]:
        """The node and all that hold it, innermost first."""
        return [node, *self.around(self.parent[node])] if node in self.parent else [node]

    def is_recursive(self, name: str, definition: ast.stmt) -> bool:
        return any(definition in self.around(read) for read in self.reads[name])

    def checked_lengths(self) -> Iterator[int]:
        """Each number that a `len` is required to equal."""
        for node in self.nodes[ast.Compare]:
            match node:
                case ast.Compare(
                    ast.Call(ast.Name("len")), [ast.Eq() | ast.NotEq()], [ast.Constant(int(length))]
                ) if length > 0:
                    yield length

    def onwards(self, statement: ast.stmt) -> list[ast.stmt]:
        """The statement and those that follow it in its block."""
        blocks = (value for _, value in ast.iter_fields(self.parent[statement]))
        block = next(block for block in blocks if isinstance(block, list) and statement in block)
        return block[block.index(statement) :]


Rewrite = Callable[[Program], Iterator[Edit]]
_ARITHMETIC = {ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul}


def holds(node: ast.AST, kinds: Any) -> bool:
    return any(isinstance(part, kinds) for part in ast.walk(node))


def edited(node: Any, changes: dict[Any, Any]) -> Any:
    """A copy of a node or a list of nodes, with the changes made and constant arithmetic done."""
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
