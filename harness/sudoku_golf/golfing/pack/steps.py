"""Spell a source as the steps of a deflate block (RFC 1951).

step     a literal byte, or a match: a copy of bytes that came earlier
parse    steps that spell the whole source
symbol   a byte, the block's end, a range of match sizes, or a range of match distances. The
         distances are an alphabet of their own, numbered here after the other symbols
code     the length in bits of each symbol's word, or 0 for a symbol that it leaves out
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

END, FIRST_DISTANCE, SYMBOLS = 256, 286, 316

_SIZE_BITS = [max(0, n // 4 - 1) for n in range(29)]
_DISTANCE_BITS = [max(0, n // 2 - 1) for n in range(30)]
# A symbol's word is followed by this many bits, which count from the least value in its range.
EXTRA_BITS = [0] * (END + 1) + _SIZE_BITS + _DISTANCE_BITS
_SIZES = list(accumulate((1 << bits for bits in _SIZE_BITS[:-1]), initial=3))
_DISTANCES = list(accumulate((1 << bits for bits in _DISTANCE_BITS[:-1]), initial=1))
LEAST_VALUE = [0] * (END + 1) + _SIZES + _DISTANCES

_LONGEST_MATCH = 257  # Deflate's 258 has a special symbol, which is not used here.
_LONGEST_CUT = 48  # A longer match is only tried whole.
_NEAREST = 24  # earlier places to try


class Step(NamedTuple):
    size: int
    symbol: int
    distance_symbol: int = SYMBOLS  # which stands for none
    distance: int = 0

    @property
    def symbols(self) -> tuple[int, ...]:
        return (self.symbol, self.distance_symbol) if self.distance else (self.symbol,)


def possible_steps(source: bytes) -> list[list[Step]]:
    """Return the steps that may start at each position, with the literal first."""
    earlier: dict[bytes, list[int]] = defaultdict(list)
    steps = []
    for at, byte in enumerate(source):
        ahead = source[at : at + _LONGEST_MATCH]
        longest: dict[int, tuple[int, int]] = {}  # a size and distance for each distance symbol
        for start in earlier[ahead[:3]][-_NEAREST:]:
            size = _common_size(ahead, source[start : start + len(ahead)])
            far = FIRST_DISTANCE + bisect_right(_DISTANCES, at - start) - 1
            longest[far] = max(longest.get(far, (0, 0)), (size, at - start))
        earlier[ahead[:3]].append(at)
        steps.append([Step(1, byte)])
        for far, (most, distance) in longest.items():
            for size in range(3, most + 1) if most <= _LONGEST_CUT else [most]:
                steps[-1].append(Step(size, END + bisect_right(_SIZES, size), far, distance))
    return steps


def _common_size(one: bytes, other: bytes) -> int:
    """Return how many bytes are the same at the start of two strings of one length."""
    return len(one) - ((int.from_bytes(one) ^ int.from_bytes(other)).bit_length() + 7) // 8


def cheapest_parse(steps: list[list[Step]], code: Sequence[float]) -> list[Step]:
    """Return the parse with the fewest bits in this code. It avoids symbols with no word."""
    costs = [bits + extra if bits else 1e9 for bits, extra in zip(code, EXTRA_BITS, strict=True)]
    costs.append(0)
    rest, best = [0.0] * (len(steps) + 1), [options[0] for options in steps]
    for at in reversed(range(len(steps))):
        least = 1e18
        for step in steps[at]:
            size, symbol, far, _ = step
            if (cost := costs[symbol] + costs[far] + rest[at + size]) < least:
                least, best[at] = cost, step
        rest[at] = least
    parse, at = [], 0
    while at < len(steps):
        parse.append(best[at])
        at += best[at].size
    return parse


def symbol_counts(parse: list[Step]) -> list[int]:
    counts = [0] * (SYMBOLS + 1)
    counts[END] = 1
    for step in parse:
        counts[step.symbol] += 1
        counts[step.distance_symbol] += 1
    return counts[:SYMBOLS]


def body_bits(counts: list[int], code: bytes) -> int:
    return sum(n * (code[it] + EXTRA_BITS[it]) for it, n in enumerate(counts) if n)
