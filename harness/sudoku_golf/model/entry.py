"""An entry's source: the text that runs, its score, and the rules that the file must keep."""

import codecs
import re
from dataclasses import dataclass

from ..base.errors import GolfError

SOURCE_LIMIT = 64 * 1024
READ_LIMIT = 16 * 1024 * 1024  # A larger file is not even measured.

# Python looks for a coding line on line 1, and on line 2 if line 1 holds no code.
_CODING_LINE = re.compile(
    r"(?:[ \t\f]*(?:#[^\r\n]*)?[\r\n])??[ \t\f]*#[^\r\n]*?coding[:=][ \t]*([-\w.]+)", re.ASCII
)


@dataclass(frozen=True)
class Entry:
    path: str
    data: bytes  # the file as it was read
    text: str | None  # what is counted and what runs; None if the file is not UTF-8
    broken_rule: str | None = None

    @property
    def score(self) -> int | None:
        return None if self.text is None else len(self.text.encode())

    @property
    def chars(self) -> int | None:
        return None if self.text is None else len(self.text)

    @staticmethod
    def load(path: str) -> "Entry":
        try:
            with open(path, "rb") as file:
                return Entry.from_bytes(file.read(READ_LIMIT + 1), path)
        except IsADirectoryError:
            raise GolfError(f"{path} is a folder; name a .py file") from None
        except OSError as error:
            raise GolfError(f"cannot read {path}: {error.strerror}") from None

    @staticmethod
    def from_text(text: str, path: str = "entry.py") -> "Entry":
        return Entry.from_bytes(text.encode() + b"\n", path)

    @staticmethod
    def from_bytes(data: bytes, path: str = "entry.py") -> "Entry":
        if len(data) > READ_LIMIT:
            return Entry(path, b"", None, f"the file is far past {SOURCE_LIMIT:,} bytes (rule 8)")
        try:
            text = data.decode()
        except UnicodeDecodeError as error:
            return Entry(path, data, None, _why_not_utf8(data, error.start))
        text = text.removeprefix("\ufeff").replace("\r\n", "\n").removesuffix("\n")
        return Entry(path, data, text, _broken_rule(text))


def _why_not_utf8(data: bytes, offset: int) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "the file is UTF-16; save it as UTF-8 (rule 5)"
    line = data.count(b"\n", 0, offset) + 1
    return f"byte 0x{data[offset]:02X} on line {line} is not UTF-8; save the file as UTF-8 (rule 5)"


def _broken_rule(text: str) -> str | None:
    if (size := len(text.encode())) > SOURCE_LIMIT:
        return f"the source has {size:,} bytes, and the limit is {SOURCE_LIMIT:,} (rule 8)"
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        return f"line {line} holds a NUL; write it as \\0, and save as UTF-8, not UTF-16 (rule 5)"
    if (coding := _CODING_LINE.match(text)) and not _means_utf8(coding[1]):
        return f"the coding line names {coding[1][:40]}, and only UTF-8 is allowed (rule 5)"
    return None


def _means_utf8(encoding: str) -> bool:
    if re.match(r"(?i)utf[-_]8($|[-_])", encoding):  # Python takes Emacs's utf-8-unix too.
        return True
    try:
        return codecs.lookup(encoding).name == "utf-8"
    except LookupError:
        return False
