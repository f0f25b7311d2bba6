"""Variables bear marks while code moves, so that none captures another, and get letters last."""

import ast
import re
from collections import Counter
from itertools import chain, count
from string import ascii_letters
from typing import Any

MARK = re.compile("\0[^\0]*\0")  # No source holds a NUL.
_FIELDS = ("id", "arg", "attr", "name")


def mark(name: str, scope: int) -> str:
    return f"\0{name} {scope}\0"


def names(*nodes: ast.AST) -> list[str]:
    """The names that these nodes spell, without those of their children."""
    values = (getattr(node, field, None) for node in nodes for field in _FIELDS)
    return [value for value in values if isinstance(value, str)]


def _bound(node: ast.AST) -> set[str]:
    binders = ast.arg | ast.FunctionDef | ast.ClassDef | ast.ExceptHandler | ast.Store
    return set(names(*(n for n in ast.walk(node) if isinstance(getattr(n, "ctx", n), binders))))


def mark_variables(tree: ast.Module) -> None:
    """Mark, in place, what may be renamed. Each outermost function or method is one scope."""
    nodes: list[Any] = list(ast.walk(tree))
    bound = _bound(tree) - {"f"}
    if {"eval", "exec"} & set(names(*nodes)):
        texts = (str(node.value) for node in nodes if isinstance(node, ast.Constant))
        bound -= set(re.findall(r"[^\W\d]\w*", " ".join(texts)))
    inside = [part for top in tree.body if isinstance(top, ast.ClassDef) for part in top.body]
    stored = (n for n in nodes if isinstance(n, ast.Attribute) and isinstance(n.ctx, ast.Store))
    members = _shown(inside) | set(names(*stored))
    bound -= members & {name for kind in (str, list, dict, set, type) for name in dir(kind)}
    calls = [n for n in nodes if isinstance(n, ast.Call) and bound.intersection(names(n.func))]
    keywords = [keyword for call in calls for keyword in call.keywords]
    shared = _shown(tree.body) | members | set(names(*keywords))
    shared |= {name for node in nodes if isinstance(node, ast.Global) for name in node.names}

    for scope, unit in enumerate(inside + tree.body, 1):
        marks = {n: mark(n, 0 if n in shared else scope) for n in (_bound(unit) | shared) & bound}
        for node in ast.walk(unit):
            if isinstance(node, ast.Global | ast.Nonlocal):
                node.names = [marks.get(name, name) for name in node.names]
            for field in _FIELDS:
                name = getattr(node, field, "")
                foreign = isinstance(node, ast.alias | ast.keyword) and node not in keywords
                if name in marks and not foreign and (field != "attr" or name in members):
                    setattr(node, field, marks[name])


def _shown(block: list[ast.stmt]) -> set[str]:
    """The names that a module's or a class's body binds for others to see."""
    return {name for statement in block for name in names(statement) or _bound(statement)}


def lettered(text: str, in_use: list[str]) -> str:
    """The text with a short name for each mark: its own initial where that is free."""
    uses = Counter(MARK.findall(text))
    spares = chain(ascii_letters, (letter + str(n) for n in count() for letter in ascii_letters))
    chosen, taken = {}, set(in_use)
    for old in sorted(uses, key=lambda old: (old[2] != " ", -uses[old])):
        chosen[old] = next(n for n in chain(old[1] * old[1].isascii(), spares) if n not in taken)
        taken.add(chosen[old])
    return MARK.sub(lambda match: chosen[match[0]], text)
