"""Writes one program in many ways, with other names, another layout and other quotes."""

import ast
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import count, groupby
from random import Random
from string import ascii_letters
from typing import NamedTuple

from ...core.source.tokenizer import Span
from ..statements import BLANK, Statement
from ..variables import Scope, Variable, find_variables, named_in_strings, names_in, parse

_TAG = "ǂ"  # a letter that no real name has
_SOFT_KEYWORDS = ("match", "case", "type")

_BLANK = b"\xff"  # stands for a space or a tab. UTF-8 never has this byte.
_PLAIN_STRING = re.compile(r"""(\w*)(['"])([^'"\\]*)\2""")
Option = dict[int, bytes]  # the pieces that one way of writing sets, by their index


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


class Draft(NamedTuple):
    """One way to write the program."""

    pieces: list[bytes]
    names: list[str]  # of each variable
    blank: bytes = b" "

    def source(self) -> bytes:
        return b"".join(self.pieces).replace(_BLANK, self.blank)


class Drafts:
    """Makes the first draft of a program, and random neighbours of any draft."""

    def __init__(self, statements: list[Statement], outside: Iterable[str], renames: bool) -> None:
        """Code outside the program uses the `outside` names, so they stay."""
        tokens: list[Span] = []
        starts = []  # the index of the separator before each statement
        for statement in statements:
            starts.append(len(tokens))
            separator = "\n" + " " * statement.depth if tokens else ""
            tokens += [Span(separator, "white space"), *statement.tokens]
        self.naming = find_naming(tokens, outside)
        self.variables = list(self.naming.tokens) if renames else []
        pieces = [_BLANK if token is BLANK else token.text.encode() for token in tokens]
        self.choices = [*_separator_choices(statements, starts), *_quote_choices(tokens)]
        for at, statement in zip(starts[1:], statements[1:], strict=True):
            pieces[at] = _new_line(statement)
        for choice in self.choices:
            for at, piece in choice[0].items():
                pieces[at] = piece
        self.as_written = Draft(pieces, self.naming.names)
        renamed = {at for variable in self.variables for at in self.naming.tokens[variable]}
        fixed = Counter("".join(it.text for at, it in enumerate(tokens) if at not in renamed))
        letters = [it for it in ascii_letters + "_" if it not in self.naming.reserved]
        self.letters = sorted(letters, key=lambda letter: -fixed[letter])
        # A letter that the text has anyway is far likelier to be cheap.
        self.pool = [it for it in letters for _ in range(4 if fixed[it] else int(it.islower()))]

    def with_short_names(self) -> Draft:
        """Return a draft in which the most used variables have the commonest letters."""
        names = list(self.naming.names)
        for variable in self.variables:
            names[variable] = ""
        for variable in sorted(self.variables, key=lambda it: -len(self.naming.tokens[it])):
            taken = {names[rival] for rival in self.naming.rivals[variable]} | self.naming.reserved
            names[variable] = next(name for name in self._short_names() if name not in taken)
        return self.renamed(self.as_written, {it: names[it] for it in self.variables})

    def _short_names(self) -> Iterator[str]:
        yield from self.letters
        for number in count():
            yield from (f"{letter}{number}" for letter in ascii_letters)

    def neighbour(self, draft: Draft, random: Random) -> Draft:
        """Return a draft with one random change, or the same draft if that change is illegal."""
        if self.variables and random.random() < 0.93:
            return self._with_other_name(draft, random)
        if not self.choices or random.random() < 0.3:
            return draft._replace(blank=b"\t" if draft.blank == b" " else b" ")
        pieces = draft.pieces.copy()
        for at, piece in random.choice(random.choice(self.choices)).items():
            pieces[at] = piece
        return draft._replace(pieces=pieces)

    def _with_other_name(self, draft: Draft, random: Random) -> Draft:
        """Swap two names, for one variable or for all that have them.

        A rival that has the new name takes the old one, and so on for its own rivals.
        """
        names, variable = draft.names, random.choice(self.variables)
        old = names[variable]
        if random.random() < 0.6 or not self.pool:
            new = names[random.choice(self.variables)]
        else:
            new = random.choice(self.pool)
        if new == old:
            return draft
        swap = {old: new, new: old}
        everywhere = random.random() < 0.4
        pending = [it for it in self.variables if names[it] in swap] if everywhere else [variable]
        changes = {it: swap[names[it]] for it in pending}
        for changed in pending:
            for rival in self.naming.rivals[changed]:
                if names[rival] == changes[changed] and rival not in changes:
                    if rival not in self.naming.tokens:
                        return draft
                    changes[rival] = swap[names[rival]]
                    pending.append(rival)
        return self.renamed(draft, changes)

    def renamed(self, draft: Draft, changes: dict[int, str]) -> Draft:
        pieces, names = draft.pieces.copy(), draft.names.copy()
        for variable, name in changes.items():
            names[variable], piece = name, name.encode()
            for at in self.naming.tokens[variable]:
                pieces[at] = piece
        return Draft(pieces, names, draft.blank)


def _new_line(statement: Statement) -> bytes:
    return b"\n" + _BLANK * statement.depth


def _separator_choices(statements: list[Statement], starts: list[int]) -> Iterator[list[Option]]:
    """Yield the choices between a new line and a semicolon. The shorter option comes first."""
    kinds = [(statement.is_simple, statement.depth) for statement in statements]
    for (is_simple, depth), run in groupby(range(len(statements)), kinds.__getitem__):
        if not is_simple:
            continue
        first, *rest = run
        new_line, after = _new_line(statements[first]), first + len(rest) + 1
        ends_block = after == len(statements) or statements[after].depth < depth
        is_whole_block = depth > 0 and statements[first - 1].depth < depth and ends_block
        if is_whole_block:  # It may stand on its header's line.
            joined = {starts[first]: b""} | {starts[n]: b";" for n in rest}
            yield [joined, dict.fromkeys(joined, new_line)]
        else:
            yield from ([{starts[n]: b";"}, {starts[n]: new_line}] for n in rest)


def _quote_choices(tokens: list[Span]) -> Iterator[list[Option]]:
    """Yield the choice of quotes for all plain strings, if there are any."""
    strings = {
        at: match
        for at, token in enumerate(tokens)
        if not token.depth and (match := _PLAIN_STRING.fullmatch(token.text))
    }
    if strings:
        forms = (r"\g<0>", r"\1'\3'", r'\1"\3"')
        yield [{at: it.expand(form).encode() for at, it in strings.items()} for form in forms]
