"""An entry: one source file that competes in a hole. source/reading.py makes one from bytes."""

from typing import NamedTuple

from .language import PYTHON, Language


class Entry(NamedTuple):
    path: str  # as it is shown to the user
    data: bytes  # the file as it is stored
    size: int | None = None  # in bytes, or None if it cannot be read as text
    counted: bytes = b""  # the bytes that make up the size
    text: str | None = None
    code: str | bytes = b""  # what the interpreter is given
    encoding: str = "utf-8"
    broken_rule: str | None = None
    language: Language = PYTHON
    known_score: int | None = None  # what it ranks by in its hole

    @property
    def score(self) -> int:
        """The score, for an entry that is known to have one."""
        return self.known_score or 0

    @property
    def chars(self) -> int | None:
        return None if self.text is None else len(self.text)
