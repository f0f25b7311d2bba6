"""Find which names in a program may be renamed, and which uses of a name are one variable.

unit     a statement directly in the module or in a top-level class, such as a function or a method
member   an attribute or method that the program itself defines
shared   a name that means one variable in all units. Any other name is local to each unit
mark     a placeholder for a variable. It holds the original name and a scope number

`mark_variables` puts marks in a syntax tree. Two uses are one variable if their marks are equal,
so code can then move without a name clash. `replace_marks` turns marks back into legal names.

The analysis is approximate. A function and the functions nested in it count as one scope, and names
that are looked up at run time, as by `getattr`, are missed. Test a program after renaming.
"""

import ast
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import count
from string import ascii_letters

MARK = re.compile("\0[^\0]*\0")  # Python source cannot contain NUL, so a mark is unambiguous.
NAME_FIELDS = ("id", "arg", "attr", "name")  # the node fields that can hold a name
_SHARED_SCOPE = 0
_BUILTIN_MEMBERS = {name for kind in (str, list, dict, set, type) for name in dir(kind)}


def mark(name: str, scope: int) -> str:
    """Return the mark for the variable with this name in this scope."""
    return f"\0{name} {scope}\0"


def _original_name(marked: str) -> str:
    return marked.strip("\0").partition(" ")[0]


def names_in(*nodes: ast.AST) -> list[str]:
    """Return the names that these nodes use or define. Their children are not searched."""
    values = (getattr(node, field, None) for node in nodes for field in NAME_FIELDS)
    return [value for value in values if isinstance(value, str)]


def mark_variables(tree: ast.Module, function: str | None) -> None:
    """Replace each name that may be renamed with its mark. The tree is changed in place.

    `function` is the name that the judge calls, if there is one. It is never marked.
    """
    in_classes = [unit for top in tree.body if isinstance(top, ast.ClassDef) for unit in top.body]
    members = _defined_by(in_classes) | _assigned_attributes(tree)
    # `x.count` could be the program's own method or a list's, so such a member keeps its name.
    renamable = (
        _bound_in(tree) - {function} - _named_in_strings(tree) - (members & _BUILTIN_MEMBERS)
    )
    keywords = _keywords_passed_to(renamable, tree)
    shared = _defined_by(tree.body) | members | set(names_in(*keywords)) | _declared_global(tree)

    # Methods come before their class, so each method gets a scope of its own.
    for scope, unit in enumerate(in_classes + tree.body, _SHARED_SCOPE + 1):
        marks = {name: mark(name, scope) for name in _bound_in(unit) & renamable}
        marks |= {name: mark(name, _SHARED_SCOPE) for name in shared & renamable}
        for node in ast.walk(unit):
            if not _is_external(node, members, keywords):
                _rename(node, marks)


def _is_external(node: ast.AST, members: set[str], keywords: list[ast.keyword]) -> bool:
    """Return true if the node's name is defined outside the program, so it must not change."""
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
    """Return the names that are bound anywhere in the tree, except by an import."""
    return set(names_in(*filter(_binds, ast.walk(tree))))


def _binds(node: ast.AST) -> bool:
    is_target = isinstance(getattr(node, "ctx", None), ast.Store)
    is_definition = isinstance(node, ast.arg | ast.FunctionDef | ast.ClassDef | ast.ExceptHandler)
    return is_target or is_definition


def _defined_by(block: Iterable[ast.stmt]) -> set[str]:
    """Return the names that the body of a module or class makes visible to other code."""
    defined: set[str] = set()
    for statement in block:
        own_name = names_in(statement)  # A def or class exposes only its own name.
        defined.update(own_name or _bound_in(statement))
    return defined


def _assigned_attributes(tree: ast.AST) -> set[str]:
    return {n.attr for n in ast.walk(tree) if isinstance(n, ast.Attribute) and _binds(n)}


def _declared_global(tree: ast.AST) -> set[str]:
    return {name for node in ast.walk(tree) if isinstance(node, ast.Global) for name in node.names}


def _named_in_strings(tree: ast.AST) -> set[str]:
    """Return every word in the program's literals if it uses `eval` or `exec`, else none."""
    if {"eval", "exec"}.isdisjoint(names_in(*ast.walk(tree))):
        return set()
    texts = (str(node.value) for node in ast.walk(tree) if isinstance(node, ast.Constant))
    return set(re.findall(r"[^\W\d]\w*", " ".join(texts)))


def _keywords_passed_to(functions: set[str], tree: ast.AST) -> list[ast.keyword]:
    """Return the keyword arguments in calls to these functions.

    Such a keyword must be renamed together with the parameter that it sets.
    """
    calls = (node for node in ast.walk(tree) if isinstance(node, ast.Call))
    own_calls = (call for call in calls if functions.intersection(names_in(call.func)))
    return [keyword for call in own_calls for keyword in call.keywords]


def replace_marks(text: str, in_use: list[str]) -> str:
    """Replace each mark in the text with a short name that is not in `in_use`.

    A variable gets the first letter of its original name if that letter is free.
    """
    uses = Counter(MARK.findall(text))
    # One-letter names go first, so that they stay the same. The most used names go next.
    queue = sorted(uses, key=lambda marked: (len(_original_name(marked)) > 1, -uses[marked]))
    taken = set(in_use)
    unused = (name for name in _short_names() if name not in taken)
    chosen = {}
    for marked in queue:
        initial = _original_name(marked)[0]
        chosen[marked] = initial if initial.isascii() and initial not in taken else next(unused)
        taken.add(chosen[marked])
    return MARK.sub(lambda match: chosen[match[0]], text)


def _short_names() -> Iterator[str]:
    yield from ascii_letters
    for number in count():
        yield from (f"{letter}{number}" for letter in ascii_letters)
