"""Names for entries and holes that every system can check out."""

import os
import re
import unicodedata

from ..base.text import clip

SEALED, VOID = ".sealed", ".void"

_WINDOWS_DEVICE = re.compile(r"(?i)(con|prn|aux|nul|com\d|lpt\d)(\.|$)")
_NAME_LIMIT = 200  # bytes; file systems allow 255


def problem_with(name: str) -> str | None:
    """Return why this cannot be the name of a file in a contest."""
    if not name.strip():
        return "is empty"
    if name.startswith(".") or re.search(r"[/\\:]", name):
        return "must be a plain file name, with no slash, colon or leading dot"
    if not name.isprintable():
        return "holds an invisible character"
    if _WINDOWS_DEVICE.match(name):
        return "is reserved on Windows"
    return "is too long" if len(name.encode()) > _NAME_LIMIT else None


def problem_on_windows(file_name: str) -> str | None:
    """Return why a file or folder of this name would stop every clone on Windows."""
    if barred := re.search(r'[?*"<>|:\\\0-\x1f]', file_name):
        return f"holds {barred[0]}, so nobody on Windows could clone the contest"
    if file_name.endswith((".", " ")) or _WINDOWS_DEVICE.match(file_name):
        return "is one that Windows refuses, so nobody there could clone the contest"
    return None


def folded(name: str) -> str:
    """Return the form in which macOS and Windows compare file names."""
    return unicodedata.normalize("NFC", name).casefold()


def as_utf8(name: str) -> str:
    """Return a file's name as it reads in a UTF-8 locale, whatever the locale is."""
    return os.fsencode(name).decode(errors="surrogateescape")


def short(name: str) -> str:
    """Cut a name or an author to the length that a table or a message has room for."""
    return clip(name, 40)


def plain_name(file_name: str) -> str:
    """Return the name or path that an entry has once it is revealed."""
    return file_name.removesuffix(SEALED)


def stem_of(file_name: str) -> str:
    """Return an entry's name or path without its extensions. Its note has the same stem."""
    return os.path.splitext(plain_name(file_name))[0]
