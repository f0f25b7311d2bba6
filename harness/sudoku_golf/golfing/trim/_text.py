"""Work on source as text: read it quietly, minify it, and cut what changes nothing."""

import ast
import sys
import warnings
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import Any

from python_minifier import UnstableMinification, minify

from ...source.tokenizer import Span, spans
from ._writing import write

# How Python, the minifier and the printer give up on source that is too odd or too deep.
FAILURES = (SyntaxError, ValueError, RecursionError, MemoryError, UnstableMinification)
_PARSING_LIMIT = 300_000  # characters that one squeeze may parse
_AGGRESSIVE: dict[str, Any] = {"rename_globals": True, "preserve_shebang": False} | {
    f"remove_{what}": True for what in ("annotations", "literal_statements", "asserts", "debug")
}


def size(text: str) -> int:
    return len(text.encode())


def parse(text: str, version: tuple[int, int] | None = None) -> ast.Module:
    with warnings.catch_warnings(action="ignore"):
        return ast.parse(text, feature_version=version)


def minified(text: str, function: str | None = "f") -> list[str]:
    """What python-minifier makes of the text, with its default options and with all of them."""
    drafts = []
    with suppress(*FAILURES), warnings.catch_warnings(action="ignore"):
        # It would try every choice of quotes for the f-strings within an f-string.
        strings = (ast.dump(n) for n in ast.walk(parse(text)) if isinstance(n, ast.JoinedStr))
        if sum(4 ** (s.count("JoinedStr") - s.count("spec=JoinedStr")) for s in strings) < 50_000:
            for options in ({}, _AGGRESSIVE):
                drafts.append(
                    minify(text, preserve_globals=[function] if function else [], **options)
                )
                if sys.version_info >= (3, 12):  # There it nests quotes as 3.11 cannot.
                    drafts[-1] = write(parse(drafts[-1]))
    return drafts


def squeeze(text: str) -> str:
    """The text without the comments, spaces, brackets and commas that leave its tree the same."""
    pieces = spans(text)
    texts = [piece.text for piece in pieces]
    with suppress(*FAILURES):
        tree = ast.dump(parse(text))
        for cut in islice(_cuts(pieces), _PARSING_LIMIT // (len(text) + 1)):
            shorter = [cut.get(at, old) for at, old in enumerate(texts)]
            with suppress(SyntaxError):
                if ast.dump(parse("".join(shorter), (3, 11))) == tree:
                    texts = shorter
    return "".join(texts)


def _cuts(pieces: list[Span]) -> Iterator[dict[int, str]]:
    """Each way to cut, as new texts for some of the pieces. Of rival cuts, the best comes last."""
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
