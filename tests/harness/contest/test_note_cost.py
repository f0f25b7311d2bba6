"""Finding the author must not scan a long note again and again.

The tests count the characters that the module's compiled patterns are asked to scan. That count
does not include backtracking inside one regular expression, or work done by string methods.
"""

import re

import pytest

from sudoku_golf.contest import notes

REPEATS = 2000
LONG_NOTES = {
    "many code blocks": "prose\n```\nAuthor: no\n```\n" * REPEATS,
    "many author lines in one block": "```\n" + "Author: no\n" * REPEATS + "```\n",
    "many fences that do not close a block": "````\n" + "```\n~~~\n" * REPEATS + "````\n",
    "many lines that nearly name an author": "**Author\n" * REPEATS,
}


class CountingPattern:
    """Wraps a compiled pattern, and records how much text each call is given."""

    def __init__(self, pattern: re.Pattern[str], lengths: list[int]) -> None:
        self.pattern = pattern
        self.lengths = lengths

    def sub(self, replacement, text):
        self.lengths.append(len(text))
        return self.pattern.sub(replacement, text)

    def __getattr__(self, method):
        def counted(text, pos=0, endpos=None):
            endpos = len(text) if endpos is None else endpos
            self.lengths.append(endpos - pos)
            return getattr(self.pattern, method)(text, pos, endpos)

        return counted


@pytest.mark.parametrize("kind", LONG_NOTES)
def test_patterns_scan_a_long_note_at_most_three_times(kind, monkeypatch):
    lengths = []
    for name, value in list(vars(notes).items()):
        if isinstance(value, re.Pattern):
            monkeypatch.setattr(notes, name, CountingPattern(value, lengths))
    note = f"{LONG_NOTES[kind]}Author: Ada\n".encode()

    assert notes.author_of(note) == "Ada"
    # The lower bound fails if the scanning moves somewhere that this test does not count.
    assert len(note) <= sum(lengths) <= 3 * len(note)


@pytest.mark.parametrize("length", [1000, 1001, 200_000])
def test_an_author_is_cut_to_its_limit(length):
    assert notes.author_of(b"Author: " + b"y" * length) == "y" * 1000
