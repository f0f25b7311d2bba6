"""Names for entries and holes that every system can check out."""

import os
import re
import unicodedata

_WINDOWS_DEVICE = re.compile(r"(?i)(con|prn|aux|nul|com\d|lpt\d)(\.|$)")
_NAME_LIMIT = 200  # bytes; file systems allow 255


def problem_with(name: str) -> str | None:
    """Why this cannot be the name of a file in a contest."""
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
    """Why a file or folder of this name would stop every clone on Windows."""
    if barred := re.search(r'[?*"<>|:\\\0-\x1f]', file_name):
        return f"holds {barred[0]}, so nobody on Windows could clone the contest"
    if file_name.endswith((".", " ")) or _WINDOWS_DEVICE.match(file_name):
        return "is one that Windows refuses, so nobody there could clone the contest"
    return None


def folded(name: str) -> str:
    """Names that fold alike are one file on macOS and Windows."""
    return unicodedata.normalize("NFC", name).casefold()


def as_utf8(name: str) -> str:
    """A file's name as it reads in a UTF-8 locale, whichever locale Python has read it in."""
    return os.fsencode(name).decode(errors="surrogateescape")
