"""An entry's note: NAME.md beside NAME.py, with the author on a line of its own."""

import codecs
import html
import os
import re
from pathlib import Path

from ..base.files import read_file
from ..base.text import markdown
from .folder import Contest
from .names import folded

_LINE_START = r"(?<![^\r\n]) {0,3}"
# "Author: Ada", also in a list or in bold.
_AUTHOR_LINE = re.compile(
    rf"(?i){_LINE_START}(?:[-*] )?(?P<bold>[*_]{{0,2}})authors?"
    r"(?:(?P<ends>:(?P=bold)|(?P=bold):)|:)[ \t]*(?P<author>[^\r\n]*)"
)
_FENCE = re.compile(
    rf"{_LINE_START}(?P<mark>`{{3,}}+(?=[^`\r\n]*+(?!`))|~{{3,}}+)(?P<info>[^\r\n]*)"
)
_ESCAPE = re.compile(r"\\([!-/:-@\[-`{-~])|&#?\w{1,30};")
_LOGIN = re.compile(r"(?<![^\s(\[])@([\w-]{1,100}(?:\[bot\])?)")
_LONGEST_AUTHOR = 1000


def read_note(entry_path: Path, contest: Contest | None = None) -> bytes | None:
    """Return the entry's note, if it has one. A link that leaves the contest is ignored."""
    path = entry_path.with_suffix(".md")
    is_there = os.path.isfile(path) and (contest is None or contest.contains(path))
    return read_file(path) if is_there else None


def author_key(author: str) -> str:
    """Return what identifies an author: the login if there is one, without letter case."""
    login = _LOGIN.search(author)
    return folded(login[1] if login else " ".join(author.split()))


def author_of(note: bytes | None) -> str:
    """Return the author as plain text, or an empty string."""
    if not (match := _author_line(_decode(note or b""))):
        return ""
    author = ("" if match["ends"] else match["bold"]) + match["author"][:_LONGEST_AUTHOR].strip()
    if in_bold := re.fullmatch(r"(\*\*|__)(.+)\1", author):
        author = in_bold[2]
    return _ESCAPE.sub(lambda escape: escape[1] or html.unescape(escape[0]), author)


def with_author(note: bytes | None, name: str, author: str) -> bytes:
    """Return the note with its author line set, and all else kept."""
    line = f"Author: {markdown(' '.join(author.split()))}"
    text = _decode(note or f"# {markdown(name)}\n".encode())
    if match := _author_line(text):
        return (text[: match.start()] + line + text[match.end() :]).encode()
    appended = f"{text.rstrip()}\n\n{line}\n"
    # In a code block that is never closed, it would not be found again.
    return (appended if _author_line(appended) else f"{line}\n\n{text}").encode()


def _author_line(text: str) -> re.Match[str] | None:
    """Find the first author line that is not in a fenced code block."""
    prose_from, opening = 0, ""
    for fence in _FENCE.finditer(text):
        if not opening:
            if match := _AUTHOR_LINE.search(text, prose_from, fence.start()):
                return match
            opening = fence["mark"]
        elif fence["mark"].startswith(opening) and not fence["info"].strip():
            prose_from, opening = fence.end(), ""
    return None if opening else _AUTHOR_LINE.search(text, prose_from)


def _decode(note: bytes) -> str:
    """Notes are UTF-8, but Windows tools also write UTF-16 and code page 1252."""
    if note.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return note.decode("utf-16", "replace")
    try:
        return note.decode("utf-8-sig")
    except UnicodeDecodeError:
        return note.decode("cp1252", "replace")
