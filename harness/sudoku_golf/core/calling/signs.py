"""Finds the signs in an entry's source that tell the judge what else to try."""

import _ast

from .rules import definitions_of

_EXEC = {"exec", "eval"}
# The order of a set depends on the hash seed, and so may anything that `exec` hides.
_SETS = {"set", "frozenset", "hash", "__hash__", "keys", "items", *_EXEC}
_CHANCE = {"random", "_random", "secrets", "uuid", "urandom", "getrandom", "/dev/urandom", "id"}
_CHANCE |= {"time", "datetime", "_datetime", "timeit", "times", "getrusage", "getpid", "tempfile"}


def signs_in(tree: _ast.Module, function: str, inner: str) -> bytes:
    """Return those of the words "sets", "chance", "exec" and "returns" that apply.

    `inner` is the source inside a packed entry.
    """
    words, has_set = set(), False
    pending: list[object] = [tree]
    while pending:
        node = pending.pop()
        if isinstance(node, str | bytes):
            words.add(node if isinstance(node, str) else node.decode("latin-1"))
        elif isinstance(node, _ast.AST):
            has_set = has_set or isinstance(node, _ast.Set | _ast.SetComp)
            pending += vars(node).values()
        elif isinstance(node, list):
            pending += node
    if words & _EXEC:  # The code that it runs may be in any of its strings.
        words |= {word for text in (*words, inner) for word in _words_in(text)}
    signs = {
        b"chance": words & _CHANCE,
        b"sets": has_set or words & _SETS,
        b"exec": words & _EXEC,
        b"returns": _has_return(tree, function),
    }
    return b" ".join([sign for sign, is_shown in signs.items() if is_shown])


def _words_in(text: str) -> list[str]:
    return "".join([char if char.isalnum() or char == "_" else " " for char in text]).split()


def _has_return(tree: _ast.Module, name: str) -> bool:
    """Return true if the function has a `return` with a value, or is not a def."""
    definitions = definitions_of(tree, name)
    pending: list[object] = [*definitions[-1].body] if definitions else []
    while pending:
        node = pending.pop()
        if isinstance(node, _ast.Return) and node.value:
            return True
        if isinstance(node, _ast.AST) and not isinstance(node, _ast.FunctionDef | _ast.expr):
            pending += vars(node).values()
        elif isinstance(node, list):
            pending += node
    return not definitions


def set_clock_ahead(seconds: int) -> None:
    """Make `time.time` and `time.time_ns` run ahead, so that no second of the day is lucky."""
    import time

    now, now_ns = time.time, time.time_ns
    vars(time).update(time=lambda: now() + seconds, time_ns=lambda: now_ns() + seconds * 10**9)
