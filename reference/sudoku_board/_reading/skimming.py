"""Refuse a large JSON document that has nothing like a board in it, without reading each token."""

import re
from collections.abc import Iterator
from itertools import chain

from . import limits
from .text.fields import no_board

_LARGE = 2**12  # A pipe that gives less at once may be waiting for an answer, and is not held up.
_OVERLAP = 2**12  # More than a match can span.
_NOT_SPACE = re.compile(r"\S")
_START = re.compile(r'\ufeff?\s*+[\[{]\s*+[-0-9"\[{]')

# Every board in JSON has one of these. A match proves nothing: the reader then decides.
_IN_CELLS = r'(?:\\.|[^\w"]|[\d_xXeE]|(?i:none|null|nil|undefined|nan?|np))'
_ITEM = rf'-?[0-9](?:\.0*+)?(?:[eE]\+?0++)?|null|NaN|"{_IN_CELLS}*+"'
_SIGNS = [
    re.compile(rf"\[(?:\s*+(?:{_ITEM})\s*+,){{8}}"),  # a list of cells, or of rows in strings
    re.compile(rf'"(?<!\w"){_IN_CELLS}{{40}}'),  # a string of cells
]
_AS_ZEROS = bytes.maketrans(b"123456789", b"0" * 9)


def skim(chunks: Iterator[str]) -> Iterator[str]:
    """The same chunks. Those of a large JSON document wait for the first sign of a board."""
    first = next(chunks, "")
    if len(first) < _LARGE or not _START.match(first):
        yield from chain([first], chunks)
        return
    held, size, tail = [], 0, ""
    for chunk in chain([first], chunks):
        held.append(chunk)
        size += len(chunk)
        tail = tail[-_OVERLAP:] + chunk
        if size > limits.LINE_LENGTH or _has_sign(tail):
            break
    else:
        if _is_json(text := "".join(held).removeprefix("\ufeff").rstrip()):
            raise no_board(text.count("\n") + 1)
    yield from chain(held, chunks)


def _has_sign(text: str) -> bool:
    has_81_digits = b"0" * 81 in text.encode("ascii", "replace").translate(_AS_ZEROS)
    return has_81_digits or any(sign.search(text) for sign in _SIGNS)


def _is_json(text: str) -> bool:
    """Whether the text is JSON lists and objects, one after another, and nothing else."""
    import json

    decode, end = json.JSONDecoder().raw_decode, 0
    try:
        while start := _NOT_SPACE.search(text, end):
            if start[0] not in "[{":
                return False
            _, end = decode(text, start.start())
    except (ValueError, RecursionError):
        return False
    return True
