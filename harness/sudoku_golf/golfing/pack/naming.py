"""Find which tokens of a source name a variable, and which variables need different names."""

import ast
import re
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from ...core.source.scopes import Scope, Variable, find_variables, named_in_strings, names_in, parse
from ...core.source.tokenizer import Span

_TAG = "ǂ"  # a letter that no real name has
_SOFT_KEYWORDS = ("match", "case", "type")


class Naming(NamedTuple):
    """A source's variables, which the other fields refer to by their index in `names`."""

    names: list[str]
    tokens: dict[int, list[int]]  # the indexes of the tokens of each variable that may be renamed
    rivals: list[set[int]]  # for each variable, those that must not get the same name
    reserved: set[str]  # the names that code in a string may use


def find_naming(tokens: list[Span], outside: Iterable[str]) -> Naming:
    """Analyse the source that these tokens join up to. Code outside it uses the `outside` names."""
    tree = parse("".join(token.text for token in tokens))
    twins = dict(zip(ast.walk(tree), ast.walk(_tagged(tokens)), strict=True))
    # `f"{name=}"` prints the name, and a keyword must match the parameter that it sets.
    printed = (twin.value for twin in twins.values() if isinstance(twin, ast.Constant))
    kept = set(re.findall(rf"(\w+){_TAG}", " ".join(map(str, printed))))
    keywords = set(names_in(*(node for node in twins if isinstance(node, ast.keyword))))
    public = set(outside)
    variables, places = find_variables(tree, None), {}
    for number, variable in enumerate(variables):
        name, uses = variable.name, variable.uses
        is_keyword = name in keywords and any(isinstance(use, ast.arg) for use in uses)
        found = [_token_indexes(twins[use], name) for use in uses]
        is_needed = is_keyword or name in kept or variable.scope.is_class
        is_needed |= name in public and not variable.scope.parent
        if variable.is_renamable and all(found) and not is_needed:
            places[number] = [index for indexes in found for index in indexes]
    names = [variable.name for variable in variables]
    return Naming(names, places, _rivals(variables), named_in_strings(tree))


def _tagged(tokens: list[Span]) -> ast.Module:
    """Parse the source with each name's token index added to it.

    A syntax tree does not say where the name of a `def` or a `global` stands, and before Python
    3.12 its positions inside f-strings are wrong.
    """

    def text(untagged: tuple[str, ...]) -> str:
        return "".join(
            f"{it.text}{_TAG}{at}" if it.kind == "names" and it.text not in untagged else it.text
            for at, it in enumerate(tokens)
        )

    try:
        return parse(text(()))
    except SyntaxError:
        return parse(text(_SOFT_KEYWORDS))


def _token_indexes(tagged: ast.AST, name: str) -> list[int]:
    words = tagged.names if isinstance(tagged, ast.Global | ast.Nonlocal) else names_in(tagged)
    return [int(word.rpartition(_TAG)[2]) for word in words if word.startswith(name + _TAG)]


def _rivals(variables: list[Variable]) -> list[set[int]]:
    in_scope: dict[Scope, list[int]] = defaultdict(list)
    for number, variable in enumerate(variables):
        in_scope[variable.scope].append(number)
    rivals: list[set[int]] = [set() for _ in variables]
    for number, variable in enumerate(variables):
        for other in (it for scope in variable.reach for it in in_scope[scope] if it != number):
            if variables[other].name != variable.name:  # A class may hide a name from itself only.
                rivals[number].add(other)
                rivals[other].add(number)
    return rivals
