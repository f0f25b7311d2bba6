"""Lines up two texts, so that one missing line does not make all that follow look wrong."""

from collections.abc import Callable, Sequence
from difflib import SequenceMatcher
from itertools import zip_longest
from typing import Any

Differs = Callable[[Any, Any], bool]
Pair = tuple[str | None, str | None]  # an expected and an actual line; None where there is none

_MOST_MATCHED = 200  # lines, since difflib may take cubic time on repetitive text


def line_up(expected: Sequence[str], actual: Sequence[str], differs: Differs) -> list[Pair]:
    """Pair the lines. They keep their places, unless moving them leaves fewer that differ."""

    def agreeing(pairs: Sequence[Pair]) -> int:
        return next((n for n, pair in enumerate(pairs) if is_wrong(pair, differs)), len(pairs))

    in_place = list(zip_longest(expected, actual))
    start = agreeing(in_place)
    left, right = expected[start:], actual[start:]
    end = agreeing(list(zip(reversed(left), reversed(right), strict=False)))
    left_end, right_end = len(left) - end, len(right) - end
    middles = left[:left_end][:_MOST_MATCHED], right[:right_end][:_MOST_MATCHED]
    *blocks, _ = SequenceMatcher(None, *middles, autojunk=False).get_matching_blocks()
    moved, i, j = in_place[:start], 0, 0
    for next_i, next_j, _ in [*blocks, (left_end, right_end, 0)]:
        moved += zip_longest(left[i:next_i], right[j:next_j])
        i, j = next_i, next_j
    moved += zip(left[i:], right[j:], strict=True)
    return min(in_place, moved, key=lambda pairs: sum(is_wrong(it, differs) for it in pairs))


def is_wrong(pair: Pair, differs: Differs) -> bool:
    return pair[0] != pair[1] and (None in pair or differs(*pair))
