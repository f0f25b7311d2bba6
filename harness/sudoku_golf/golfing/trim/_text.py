"""Operations on source text: parse, minify, strip redundant characters, and inline `eval`."""

import ast
import sys
import warnings
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import Any

from python_minifier import UnstableMinification, minify

from ...core.source.scopes import parse
from ...core.source.tokenizer import Span, spans
from ._program import edited
from ._writing import write

# Python, the minifier and the printer raise these for source that is invalid or too deeply nested.
SOURCE_ERRORS = (SyntaxError, ValueError, RecursionError, MemoryError, UnstableMinification)
_PARSING_LIMIT = 300_000  # characters that one call to strip_redundant may parse
_AGGRESSIVE: dict[str, Any] = {"rename_globals": True, "preserve_shebang": False} | {
    f"remove_{what}": True for what in ("annotations", "literal_statements", "asserts", "debug")
}


def size(text: str) -> int:
    """Return the length of the text in UTF-8 bytes."""
    return len(text.encode())


def minified(text: str, function: str | None = "f") -> list[str]:
    """Return python-minifier's output with default and with aggressive options, if it succeeds."""
    drafts = []
    with suppress(*SOURCE_ERRORS), warnings.catch_warnings(action="ignore"):
        # The minifier tries every choice of quotes for nested f-strings, so skip deep nesting.
        strings = (ast.dump(n) for n in ast.walk(parse(text)) if isinstance(n, ast.JoinedStr))
        if sum(4 ** (s.count("JoinedStr") - s.count("spec=JoinedStr")) for s in strings) < 50_000:
            for options in ({}, _AGGRESSIVE):
                drafts.append(
                    minify(text, preserve_globals=[function] if function else [], **options)
                )
                if sys.version_info >= (3, 12):  # It may nest quotes in a way that 3.11 rejects.
                    drafts[-1] = write(parse(drafts[-1]))
    return drafts


def strip_redundant(text: str) -> str:
    """Remove the comments, spaces, brackets and commas that do not affect the syntax tree."""
    pieces = spans(text)
    texts = [piece.text for piece in pieces]
    with suppress(*SOURCE_ERRORS):
        tree = ast.dump(parse(text))
        for cut in islice(_cuts(pieces), _PARSING_LIMIT // (len(text) + 1)):
            shorter = [cut.get(at, old) for at, old in enumerate(texts)]
            with suppress(SyntaxError):
                if ast.dump(parse("".join(shorter), (3, 11))) == tree:
                    texts = shorter
    return "".join(texts)


def _cuts(pieces: list[Span]) -> Iterator[dict[int, str]]:
    """Yield each removal to try, as a map from the index of a piece to its new text.

    When several removals change the same pieces, the shortest comes last.
    """
    yield {at: "" for at, piece in enumerate(pieces) if piece.kind == "comments"}
    opened = []
    for at, piece in enumerate(pieces):
        if piece.kind == "white space" or piece.text in (",", ";"):
            yield {at: ""}
        elif piece == Span("(", "syntax"):
            opened.append(at)
        elif piece == Span(")", "syntax"):
            start = opened.pop()
            yield from ({start: " ", at: ""}, {start: "", at: " "}, {start: "", at: ""})


def inline_eval(text: str) -> str | None:
    """Replace `eval('a+b')` with `a+b`, and likewise `exec`. Return None if there is no such call.

    Code in a string is hidden from the rewrites, and its variables cannot be renamed. It is also
    compiled on every call, which makes judging slow.
    """
    with suppress(*SOURCE_ERRORS):
        tree = parse(text)
        if changes := {node: code for node in ast.walk(tree) if (code := _evaluated_code(node))}:
            return write(edited(tree, changes))
    return None


def _evaluated_code(node: ast.AST) -> Any:
    match node:
        case ast.Call(ast.Name("eval"), [ast.Constant(str(code))], []):
            match _parse_or_empty(code.strip()):
                case [ast.Expr(value)]:
                    return value
        case ast.Expr(ast.Call(ast.Name("exec"), [ast.Constant(str(code))], [])):
            return _parse_or_empty(code)
    return None


def _parse_or_empty(code: str) -> list[ast.stmt]:
    """Return no statements for invalid code, since the entry may rely on the error it raises."""
    try:
        return parse(code).body
    except SOURCE_ERRORS:
        return []
