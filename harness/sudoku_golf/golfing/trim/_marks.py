"""Replace variables with placeholders, so that code can move without a name clash.

mark     a placeholder for a variable. It holds the original name and a number
member   an attribute or method that the program itself defines

Two uses are one variable if their marks are equal. A function shares one number with the scopes
nested in it, which lets them keep sharing short names. `replace_marks` gives legal names again.
"""

import ast
import re
from collections import Counter
from collections.abc import Iterator
from itertools import count
from string import ascii_letters

from ...core.source.scopes import NAME_FIELDS, Scope, find_variables, named_in_strings, names_in

MARK = re.compile("\0[^\0]*\0")  # Python source cannot contain NUL, so a mark is unambiguous.
_SHARED = 0  # the number of globals, members, and parameters that are set by keyword
_BUILTIN_MEMBERS = {name for kind in (str, list, dict, set, type) for name in dir(kind)}


def mark(name: str, number: int) -> str:
    return f"\0{name} {number}\0"


def _original_name(marked: str) -> str:
    return marked.strip("\0").partition(" ")[0]


def mark_variables(tree: ast.Module, function: str | None) -> None:
    """Replace each name that may be renamed with its mark. The tree is changed in place.

    `function` is the name that the judge calls, if there is one. It is never marked.
    """
    variables = [it for it in find_variables(tree, function) if it.is_renamable]
    attributes = [node for node in ast.walk(tree) if isinstance(node, ast.Attribute)]
    members = {node.attr for node in attributes if isinstance(node.ctx, ast.Store)}
    members |= {it.name for it in variables if it.scope.is_class}
    # `x.count` could be the program's own method or a list's, so such a member keeps its name.
    kept = members & (_BUILTIN_MEMBERS | named_in_strings(tree))
    keywords = _keywords_passed_to({function, *members, *(it.name for it in variables)}, tree)
    parameters = {it.name for it in variables if any(isinstance(n, ast.arg) for n in it.uses)}
    shared = (members | (parameters & set(names_in(*keywords)))) - kept

    for node in [*(node for node in attributes if node.attr in members), *keywords]:
        for name in shared.intersection(names_in(node)):
            _rename(node, name, _SHARED)
    numbers: dict[Scope | None, int] = {None: _SHARED}
    for variable in (it for it in variables if it.name not in kept):
        outermost = None if variable.name in shared else _outermost_function(variable.scope)
        for node in variable.uses:
            _rename(node, variable.name, numbers.setdefault(outermost, len(numbers)))


def _outermost_function(scope: Scope) -> Scope | None:
    return next((it for it in scope.outwards()[::-1] if it.parent and not it.is_class), None)


def _rename(node: ast.AST, name: str, number: int) -> None:
    if isinstance(node, ast.Global | ast.Nonlocal):
        node.names = [mark(name, number) if old == name else old for old in node.names]
    for field in NAME_FIELDS:
        if getattr(node, field, None) == name:
            setattr(node, field, mark(name, number))


def _keywords_passed_to(functions: set[str | None], tree: ast.AST) -> list[ast.keyword]:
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
