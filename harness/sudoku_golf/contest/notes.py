"""An entry's note: NAME.md beside NAME.py, with the author on a line of its own."""

import codecs
import html
import re
from pathlib import Path

from ..base.errors import GolfError
from ..base.text import markdown

# "Author: Ada", also in a list or in bold.
_AUTHOR_LINE = re.compile(
    r"(?im)^ {0,3}(?:[-*] )?([*_]{0,2})authors?(?::\1|\1:)[ \t]*(?P<author>[^\r\n]*)"
)
_FENCE = re.compile(r"(?m)^(?:```|~~~)")
_ESCAPE = re.compile(r"\\([!-/:-@\[-`{-~])|&#?\w{1,30};")


def read_note(entry_path: Path) -> bytes | None:
    path = entry_path.with_suffix(".md")
    try:
        return path.read_bytes() if path.is_file() else None
    except OSError as error:
        raise GolfError(f"cannot read {path}: {error.strerror}") from None


def author_of(note: bytes | None) -> str:
    """The author as plain text, or nothing."""
    match = _author_line(_decode(note or b""))
    author = match["author"].strip() if match else ""
    return _ESCAPE.sub(lambda escape: escape[1] or html.unescape(escape[0]), author)


def with_author(note: bytes | None, name: str, author: str) -> bytes:
    """The note with its author line set, and all else kept."""
    line = f"Author: {markdown(' '.join(author.split()))}"
    text = _decode(note or f"# {markdown(name)}\n".encode())
    if match := _author_line(text):
        return (text[: match.start()] + line + text[match.end() :]).encode()
    return f"{text.rstrip()}\n\n{line}\n".encode()


def _author_line(text: str) -> re.Match[str] | None:
    """The first that is not in a fenced code block."""
    lines = _AUTHOR_LINE.finditer(text)
    return next((at for at in lines if len(_FENCE.findall(text, 0, at.start())) % 2 == 0), None)


def _decode(note: bytes) -> str:
    """Notes are UTF-8, but Windows tools also write UTF-16 and code page 1252."""
    if note.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return note.decode("utf-16", "replace")
    try:
        return note.decode("utf-8-sig")
    except UnicodeDecodeError:
        return note.decode("cp1252", "replace")
