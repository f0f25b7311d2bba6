"""Rewrites that shorten strings."""

import ast
import re
from collections.abc import Iterator
from functools import lru_cache

from ._program import Edit, Program

_MAX_LITERAL_LENGTH = 2000  # Longer ones are skipped: finding repeats takes quadratic time.


def join_strings(program: Program) -> Iterator[Edit]:
    """Turn `' ' + str(n) + ' '` into `f' {n} '`, and a constant f-string field into text."""
    for node in program.nodes[ast.BinOp] + program.nodes[ast.JoinedStr]:
        parts = _parts(node)
        texts = [str(part.value) for part in parts if isinstance(part, ast.Constant)]
        if texts and node is not getattr(program.parent[node], "format_spec", None):
            whole = ast.Constant("".join(texts)) if len(texts) == len(parts) else None
            yield Edit(node, {node: whole or ast.JoinedStr(parts)})


def _parts(node: ast.expr) -> list[ast.expr]:
    """Split a string expression into the literal text and fields of an equal f-string."""
    match node:
        case ast.JoinedStr(values):
            return [part for value in values for part in _parts(value)]
        case ast.BinOp(left, ast.Add(), right):
            parts = _parts(left) + _parts(right)
            if any(isinstance(part, ast.Constant) for part in parts):
                return parts
        case ast.FormattedValue(value, -1, None) | ast.Call(ast.Name("str"), [value]):
            return _parts(value)
        case ast.Constant(str()) | ast.FormattedValue():
            return [node]
    return [ast.FormattedValue(node, -1, None)]


def unpack_characters(program: Program) -> Iterator[Edit]:
    """Turn `g('a', 'b', 'c')` into `g(*'abc')`."""
    for node in program.nodes[ast.Call] + program.nodes[ast.Tuple] + program.nodes[ast.List]:
        items = node.args if isinstance(node, ast.Call) else node.elts
        texts = [item.value for item in items if isinstance(item, ast.Constant)]
        if items[1:] and sum(type(t) is str and len(t) == 1 for t in texts) == len(items):
            spread = ast.Starred(ast.Constant("".join(map(str, texts))), ast.Load())
            yield Edit(node, {item: [] for item in items} | {items[0]: [spread]})


def compress_literals(program: Program) -> Iterator[Edit]:
    """Turn `'<ab,ab,ab>'` into `'<' + ','.join(['ab'] * 3) + '>'`, if that is shorter."""
    for node in program.nodes[ast.Constant]:
        whole = not isinstance(program.parent[node], ast.JoinedStr)
        if whole and isinstance(node.value, str) and 2 < len(node.value) <= _MAX_LITERAL_LENGTH:
            yield Edit(node, {node: ast.parse(_shortest_expression(node.value), mode="eval").body})


@lru_cache(256)
def _shortest_expression(text: str) -> str:
    """Return the shortest expression for the text that uses at most one repetition."""
    choices = [repr(text)]
    for period in range(1, len(text) * 2 // 3 + 1):
        # Find runs in which each character appears again `period` characters later.
        for run in re.finditer(rf"(?s)(?:(.)(?=.{{{period - 1}}}\1)){{{period // 3 + 2},}}", text):
            start, unit = run.start(), text[run.start() :][:period]
            count, over = divmod(len(run[0]) + period, period)
            for middle, length in (
                (f"{unit!r}*{count}", count * period),
                (f"{unit[over:]!r}.join([{unit[:over]!r}]*{count + 1})", count * period + over),
            ):
                ends = [repr(text[:start]), middle, repr(text[start + length :])]
                choices.append("+".join(end for end in ends if end != "''"))
    return min(choices, key=lambda choice: len(choice.encode()))
