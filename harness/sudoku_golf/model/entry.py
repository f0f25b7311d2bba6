"""An entry: one source file that competes in a hole. source/reading.py makes one from bytes."""

from typing import NamedTuple


class Entry(NamedTuple):
    path: str  # as it is shown to the user
    data: bytes  # the file as it is stored
    counted: bytes = b""  # the bytes that make up the score
    text: str | None = None  # None if the file cannot be read as text
    code: str | bytes = b""  # what the interpreter is given
    encoding: str = "utf-8"
    broken_rule: str | None = None

    @property
    def score(self) -> int:
        return len(self.counted)

    @property
    def known_score(self) -> int | None:
        """The score, or None for a file that cannot be read as text and so has none."""
        return None if self.text is None else self.score

    @property
    def chars(self) -> int | None:
        return None if self.text is None else len(self.text)
