"""Escapes invisible characters in literals for editing, and counts what raw ones would save."""

import codecs
import re
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from ..model import Entry
from ..text import escape, is_invisible
from .reading import with_newlines
from .tokenizer import Span, spans

QUOTES = ("'", '"', "'''", '"""')

_PREFIX = re.compile(r"(?i)[rbuft]{0,2}(?=['\"])")
_ESCAPE = re.compile(r"(?s)\\(?:x[0-9a-fA-F]{2}|u[0-9a-fA-F]{4}|U[0-9a-fA-F]{8}|[0-7]{1,3}|.)")
# What a raw string keeps after a backslash, as any other string has to write it.
_KEPT = {"\\": r"\\", "'": r"\'", '"': r"\"", "\n": r"\n"}
_NEVER_RAW = "\0\n\r"


class _String(NamedTuple):
    """Holds a string literal. A part's flag is true for its text, and false for code in a field."""

    prefix: str
    parts: list[tuple[str, bool]]


def escaped(entry: Entry) -> str:
    """Return equivalent source with escapes in place of invisible characters.

    A string within an f-string's field stays as it is, since Python 3.11 allows no backslash there.
    If the encoding is not UTF-8, all but ASCII is escaped, so the text can be saved in any editor.
    """
    hides = partial(_hides, encoding=entry.encoding)

    def with_escapes(text: str) -> str:
        return "".join([escape(char) if hides(char) else char for char in text])

    def in_literal(text: str, is_raw: bool) -> str:
        if is_raw:
            text = re.sub(r"(?s)\\(.?)", lambda pair: r"\\" + _KEPT.get(pair[1], pair[1]), text)
        else:  # A backslash before such a character stands for itself.
            text = re.sub(
                r"(?s)\\(.)", lambda pair: ("\\" if hides(pair[1]) else "") + pair[0], text
            )
        return with_escapes(text)

    pieces = []
    for piece in _pieces(with_newlines(entry.text or "")):
        if isinstance(piece, Span):
            pieces.append(with_escapes(piece.text) if piece.kind == "comments" else piece.text)
        elif any(hides(char) for text, is_own in piece.parts if is_own for char in text):
            is_raw = "r" in piece.prefix.lower()
            parts = [in_literal(text, is_raw) if is_own else text for text, is_own in piece.parts]
            pieces += [re.sub("[rR]", "", piece.prefix), *parts]
        else:
            pieces += [piece.prefix, *(text for text, _ in piece.parts)]
    return "".join(pieces)


def _hides(char: str, encoding: str) -> bool:
    is_foreign = not char.isascii() and codecs.lookup(encoding).name != "utf-8"
    return char != "\n" and (is_foreign or is_invisible(char))


def raw_score(entry: Entry) -> int | None:
    """Return the score with raw characters in place of escapes, or None if it is no lower."""
    if entry.broken_rule or "\\" not in (entry.text or ""):
        return None
    saved = 0
    for piece in _pieces(entry.text or ""):
        if isinstance(piece, _String) and "r" not in piece.prefix.lower():
            is_bytes = "b" in piece.prefix.lower()
            own = (text for text, is_own in piece.parts if is_own)
            saved += sum(_saving(text, is_bytes, entry.encoding) for text in own)
    return entry.score - saved if saved else None


def _saving(text: str, is_bytes: bool, encoding: str) -> int:
    saved, doubled_until = 0, -1
    letters = "xabftv01234567" if is_bytes else "xabftv01234567uU"
    for match in _ESCAPE.finditer(text):
        if match[0] == "\\\\":
            doubled_until = match.end()
        if match[0][1] not in letters or match[0][1:] in "xuU":
            continue
        try:
            is_octal = match[0][1].isdigit()
            char = chr(int(match[0][1:], 8)) if is_octal else _meaning(match[0])
            size = len(char.encode("ascii" if is_bytes else encoding))
        except ValueError:
            continue
        if _hides(char, encoding) and char not in _NEVER_RAW and size < len(match[0]):
            # A backslash just before it then needs no second one.
            saved += len(match[0]) - size + (doubled_until == match.start())
    return saved


def _meaning(escape: str) -> str:
    return escape.encode().decode("unicode_escape")


def _pieces(text: str) -> Iterator[Span | _String]:
    """Yield the text's spans, with those of each outermost string joined into one _String."""
    string = None
    for span in spans(text):
        if string is None and span.kind == "literals" and (prefix := _PREFIX.match(span.text)):
            string = _String(prefix[0], [(span.text[prefix.end() :], True)])
        elif string is None:
            yield span
            continue
        else:
            string.parts.append((span.text, span.kind == "literals" and span.depth < 2))
        if not span.depth:
            yield string
            string = None
    if string:
        yield string


def string_body(text: str, quote: str, must_escape: str = "\ud800-\udfff") -> str:
    """Add only the escapes that the text needs. A backslash that starts no escape is left alone."""
    text = re.sub(rf"\\(?=[\\\0\n\r'\"0-7abfnrtvxNuU{must_escape}]|\Z)", r"\\\\", text)
    text = re.sub(r"\0(?![0-7])", r"\\0", text)
    text = re.sub(rf"{quote[0]}(?={quote[1:]}|\Z)", r"\\\g<0>", text)
    must_escape += "\n" * (len(quote) == 1)
    return re.sub(rf"[\0\r{must_escape}]", lambda match: ascii(match[0])[1:-1], text)
