"""Take code out of the literal that `eval` or `exec` is given.

In a string it is hidden from the rewrites, pins every name that it uses, and is compiled again at
each call, which makes every question to the judge slow.
"""

import ast
from contextlib import suppress
from typing import Any

from ._program import edited
from ._text import FAILURES, parse
from ._writing import write


def unquoted(text: str) -> str | None:
    """The text with `eval('a+b')` as `a+b`, and `exec` alike. None if it has no such call."""
    with suppress(*FAILURES):
        tree = parse(text)
        if changes := {node: code for node in ast.walk(tree) if (code := _code_in(node))}:
            return write(edited(tree, changes))
    return None


def _code_in(node: ast.AST) -> Any:
    match node:
        case ast.Call(ast.Name("eval"), [ast.Constant(str(code))], []):
            match _statements(code.strip()):
                case [ast.Expr(value)]:
                    return value
        case ast.Expr(ast.Call(ast.Name("exec"), [ast.Constant(str(code))], [])):
            return _statements(code)
    return None


def _statements(code: str) -> list[ast.stmt]:
    """No statements, if it is not Python: an entry may be counting on the error."""
    try:
        return parse(code).body
    except FAILURES:
        return []
