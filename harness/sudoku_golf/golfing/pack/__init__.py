"""Searches for the shortest packed form of a source. The caller checks each result with the judge.

1. `drafts` writes the same program with other names, another layout and other quotes.
2. This module walks among the drafts, with zlib's size as a quick estimate.
3. `tuning` finds the best block for the best draft. `deflate` knows the format.
"""

import re
import zlib
from collections.abc import Iterator
from random import Random
from time import monotonic

from ...core.source import quick_pack, wrap
from ..statements import Statement, statements
from .drafts import Drafts
from .tuning import best_stream

_DRAFT_SHARE = 0.3  # of the time. The search over names gains little after a second.
_FIRST_HEAT, _LAST_HEAT = 4.0, 1.0  # the bits by which a typical accepted change is worse
_LARGEST_TUNED = 16 * 1024  # bytes. A longer source gets zlib's stream.


def candidates(text: str, function: str | None, seconds: float) -> Iterator[bytes]:
    """Yield packed forms of the source: the shortest, and then ones that change less of it.

    `function` is the name that the judge calls, if any. Together they take about `seconds`.
    """
    for renames, share in (True, 0.9), (False, 0.1):
        try:
            found = _search(statements(text), function, renames, share * seconds)
        except (SyntaxError, RecursionError):  # It is too deep or too new for this Python's parser.
            break
        yield min(found, quick_pack(text.encode()), key=len)  # `check` has promised that size.
    yield _wrapped(text.encode(), [], monotonic())


def _search(program: list[Statement], function: str | None, renames: bool, seconds: float) -> bytes:
    start = monotonic()
    imports, program = _move_imports(program)
    drafts = Drafts(program, re.findall(r"\w+", " ".join([function or "", *imports])), renames)
    source = _best_source(drafts, start + _DRAFT_SHARE * seconds)
    return _wrapped(source, imports, start + seconds)


def _wrapped(source: bytes, imports: list[str], until: float) -> bytes:
    quick = quick_pack(source, imports)
    if len(source) > _LARGEST_TUNED:
        return quick
    return min(quick, wrap(best_stream(source, until), imports), key=len)


def _move_imports(program: list[Statement]) -> tuple[list[str], list[Statement]]:
    """Return the modules that cost less in the wrapper's `import`, and the rest of the program."""
    imports: list[str] = []
    while len(program) > 1 and program[0].tokens[0].text == "import":
        modules = program[0].text.removeprefix("import ").split(",")
        added = "".join(f",{module}" for module in modules if module != "zlib")
        rest = "\n".join(statement.text for statement in program[1:])
        saved = _bits(f"{program[0].text}\n{rest}".encode()) - _bits(rest.encode())
        breaks_wrapper = re.search(r" as (zlib|exec|bytes)\b", added)
        if saved < 8 * len(added) or not added.isascii() or breaks_wrapper:
            break
        imports, program = [*imports, *modules], program[1:]
    return imports, program


def _bits(source: bytes) -> int:
    """Estimate the bits of the source's stream. zlib pads the last byte with zeros."""
    # Most of a call's time would go on clearing tables that are larger than the source needs.
    window = min(max(len(source).bit_length() + 1, 10), 15)
    compressor = zlib.compressobj(9, zlib.DEFLATED, -window, window - 6)
    stream = compressor.compress(source) + compressor.flush()
    return 8 * (len(stream) - 1) + stream[-1].bit_length()


def _best_source(drafts: Drafts, until: float) -> bytes:
    """Return the source with the least estimate that simulated annealing finds in time."""
    start, random = monotonic(), Random(0)
    draft = min(drafts.as_written, drafts.with_short_names(), key=lambda it: _bits(it.source()))
    bits = _bits(draft.source())
    best = bits, draft.source()
    while (now := monotonic()) < until:
        if (trial := drafts.neighbour(draft, random)) is draft:
            continue
        heat = _FIRST_HEAT * (_LAST_HEAT / _FIRST_HEAT) ** ((now - start) / (until - start))
        if (trial_bits := _bits(source := trial.source())) <= bits + heat * random.expovariate(1):
            draft, bits = trial, trial_bits
            best = min(best, (bits, source))
    return best[1]
