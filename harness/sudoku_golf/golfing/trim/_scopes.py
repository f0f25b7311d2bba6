"""Which names may be changed, and which of their uses are one variable.

A *unit* is a statement of the module, or of one of its classes: most often a function or a method.
A *member* is a name that follows a dot, and that the entry itself defines.
A *shared* name is one variable in all units. Any other is a variable of its own in each.
"""

import ast
import re
from collections.abc import Iterable

from ._names import NAME_FIELDS, mark, names

_SHARED_SCOPE = 0
_BUILTIN_MEMBERS = {name for kind in (str, list, dict, set, type) for name in dir(kind)}


def mark_variables(tree: ast.Module, function: str | None) -> None:
    """Put a mark, in place, for each name that may be changed. The function's may not."""
    in_classes = [unit for top in tree.body if isinstance(top, ast.ClassDef) for unit in top.body]
    members = _defined_by(in_classes) | _assigned_attributes(tree)
    # Nothing tells the entry's own `x.count` from a list's, so such a member keeps its name.
    changeable = (
        _bound_in(tree) - {function} - _named_in_strings(tree) - (members & _BUILTIN_MEMBERS)
    )
    keywords = _keywords_passed_to(changeable, tree)
    shared = _defined_by(tree.body) | members | set(names(*keywords)) | _declared_global(tree)

    # A class comes after its methods, and finds their variables marked already.
    for scope, unit in enumerate(in_classes + tree.body, _SHARED_SCOPE + 1):
        marks = {name: mark(name, scope) for name in _bound_in(unit) & changeable}
        marks |= {name: mark(name, _SHARED_SCOPE) for name in shared & changeable}
        for node in ast.walk(unit):
            if not _is_foreign(node, members, keywords):
                _rename(node, marks)


def _is_foreign(node: ast.AST, members: set[str], keywords: list[ast.keyword]) -> bool:
    """Whether the node spells a name that Python or its library chose."""
    if isinstance(node, ast.Attribute):
        return node.attr not in members
    if isinstance(node, ast.keyword):
        return node not in keywords
    return isinstance(node, ast.alias)


def _rename(node: ast.AST, marks: dict[str, str]) -> None:
    if isinstance(node, ast.Global | ast.Nonlocal):
        node.names = [marks.get(name, name) for name in node.names]
    for field in NAME_FIELDS:
        if (name := getattr(node, field, None)) in marks:
            setattr(node, field, marks[name])


def _bound_in(tree: ast.AST) -> set[str]:
    """The names that are given a value anywhere in the tree, other than by an import."""
    return set(names(*filter(_binds, ast.walk(tree))))


def _binds(node: ast.AST) -> bool:
    is_target = isinstance(getattr(node, "ctx", None), ast.Store)
    is_definition = isinstance(node, ast.arg | ast.FunctionDef | ast.ClassDef | ast.ExceptHandler)
    return is_target or is_definition


def _defined_by(block: Iterable[ast.stmt]) -> set[str]:
    """The names that a module's or a class's body binds for others to see."""
    defined: set[str] = set()
    for statement in block:
        own_name = names(statement)  # A def or a class shows that, and hides what is inside it.
        defined.update(own_name or _bound_in(statement))
    return defined


def _assigned_attributes(tree: ast.AST) -> set[str]:
    return {n.attr for n in ast.walk(tree) if isinstance(n, ast.Attribute) and _binds(n)}


def _declared_global(tree: ast.AST) -> set[str]:
    return {name for node in ast.walk(tree) if isinstance(node, ast.Global) for name in node.names}


def _named_in_strings(tree: ast.AST) -> set[str]:
    """The words that `eval` or `exec` may look up, if the entry uses either."""
    if {"eval", "exec"}.isdisjoint(names(*ast.walk(tree))):
        return set()
    texts = (str(node.value) for node in ast.walk(tree) if isinstance(node, ast.Constant))
    return set(re.findall(r"[^\W\d]\w*", " ".join(texts)))


def _keywords_passed_to(functions: set[str], tree: ast.AST) -> list[ast.keyword]:
    """Each `name=value` in a call of these functions: it must change with their parameter."""
    calls = (node for node in ast.walk(tree) if isinstance(node, ast.Call))
    own_calls = (call for call in calls if functions.intersection(names(call.func)))
    return [keyword for call in own_calls for keyword in call.keywords]
