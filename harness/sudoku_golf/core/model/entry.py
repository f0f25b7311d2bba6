"""An entry: one source file that competes in a hole. source/reading.py makes one from bytes."""

from typing import NamedTuple

from .language import PYTHON, Language


class Entry(NamedTuple):
    path: str  # as it is shown to the user
    data: bytes  # the file as it is stored
    size: int | None = None  # its score, or None if it cannot be read as text and so has none
    counted: bytes = b""  # the bytes that make up the score
    text: str | None = None
    code: str | bytes = b""  # what the interpreter is given
    encoding: str = "utf-8"
    broken_rule: str | None = None
    language: Language = PYTHON

    @property
    def score(self) -> int:
        """The size, for an entry that is known to have one."""
        return self.size or 0

    @property
    def chars(self) -> int | None:
        return None if self.text is None else len(self.text)
