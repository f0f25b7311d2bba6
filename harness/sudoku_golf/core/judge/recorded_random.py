"""Shrinks any generated input, by shrinking the random draws that the generator made it from.

A tape is the list of those draws. Fewer and smaller draws give a smaller input from nearly every
generator, and whatever a tape gives is an input that the generator could make.
"""

from collections.abc import Awaitable, Callable, Iterator
from random import Random

from ..errors import GolfError
from ..model import Args
from ..source import literal

Tape = list[int]

_FLOAT_BITS = 53
_SPARE_DRAWS = 200  # A generator that retries until a draw is valid may loop on zeros forever.
_SMALL_VALUES = 12  # These are tried one by one, since any one of them may fail.
_LONGEST_ITEM = 4  # draws


class _TapeRanOut(BaseException):
    """Stops a generator that draws too much. `except Exception` cannot catch it by accident."""


class _Taped(Random):
    """Records every draw. It replays a tape and then zeros, or with no tape acts as Random."""

    def __init__(self, seed: int, tape: Tape | None) -> None:
        super().__init__(seed)
        self._tape = tape
        self.drawn: Tape = []

    def getrandbits(self, k: int) -> int:
        return self._draw(k, super().getrandbits(k))

    def random(self) -> float:
        scale = 1 << _FLOAT_BITS
        return self._draw(_FLOAT_BITS, int(super().random() * scale)) / scale

    def _draw(self, bits: int, value: int) -> int:
        if self._tape is not None:
            at = len(self.drawn)
            if at > len(self._tape) + _SPARE_DRAWS:
                raise _TapeRanOut
            value = self._tape[at] % (1 << bits) if at < len(self._tape) else 0
        self.drawn.append(value)
        return value


async def shrink_draws(
    generate: Callable[[Random], Args], seed: int, still_fails: Callable[[Args], Awaitable[bool]]
) -> None:
    """Call `still_fails` with simpler and simpler inputs, starting from this seed's input.

    Nothing is returned, so `still_fails` must record the best input. A large input takes very
    long. Either function may raise to end the search.
    """
    recorder = _Taped(seed, None)
    try:
        known = {literal(generate(recorder)): True}
    except GolfError:
        return
    best = recorder.drawn

    async def improves(tape: Tape) -> bool:
        nonlocal best
        player = _Taped(seed, tape)
        try:
            args = generate(player)
        except (GolfError, _TapeRanOut):
            return False
        if (len(player.drawn), player.drawn) >= (len(best), best):
            return False
        if (key := literal(args)) not in known:
            known[key] = await still_fails(args)
        if known[key]:
            best = player.drawn
        return known[key]

    before = None
    while before != best:
        before = best
        for edits in (_cuts, _zeroings, _lowerings, _shortenings):
            at = 0
            while at < len(best):
                for tape in edits(best, at):
                    if await improves(tape):
                        break
                else:
                    at += 1


def _run_lengths(tape: Tape, at: int) -> Iterator[int]:
    """Yield lengths of runs to edit at `at`, longest first. Long runs must be aligned."""
    length = 1 << (len(tape) - at - 1).bit_length()
    while length > _LONGEST_ITEM:
        if (at - 1) % length == 0 or at % length == 0:  # The first draw is often a length.
            yield length
        length //= 2
    yield from range(min(length, len(tape) - at), 0, -1)


def _cuts(tape: Tape, at: int) -> Iterator[Tape]:
    return (tape[:at] + tape[at + length :] for length in _run_lengths(tape, at))


def _zeroings(tape: Tape, at: int) -> Iterator[Tape]:
    for length in _run_lengths(tape, at):
        if any(run := tape[at : at + length]):
            yield tape[:at] + [0] * len(run) + tape[at + length :]


def _lowerings(tape: Tape, at: int) -> Iterator[Tape]:
    """Yield tapes with one draw set to a small value, or cut by a half, a quarter, and so on."""
    value = tape[at]
    steps = [value >> shift for shift in range(1, min(value.bit_length(), 64))]
    for lower in [*range(min(value, _SMALL_VALUES)), *(value - step for step in steps)]:
        yield [*tape[:at], lower, *tape[at + 1 :]]


def _shortenings(tape: Tape, at: int) -> Iterator[Tape]:
    """Yield tapes that treat one draw as a length: lower it, and remove that many later items."""
    for fewer in sorted({tape[at] // 2, 1} - {0}, reverse=True) if tape[at] else ():
        for start in range(at + 1, len(tape)):
            for size in range(1, _LONGEST_ITEM + 1):
                if (end := start + fewer * size) < len(tape):
                    yield [*tape[:at], tape[at] - fewer, *tape[at + 1 : start], *tape[end:]]
