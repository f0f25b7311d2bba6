"""Makes a case from an input that the golfer gives, and finds its answer if the hole knows it."""

import ast
import warnings
from random import Random
from typing import Any

from ..base.errors import GolfError
from ..judge.compare import LARGEST
from ..judge.plan import CaseSet
from ..judge.values import first_difference
from ..model.hole import Args, LoadedCase, LoadedHole
from ..runtime import decode, encode


def parse_argument(text: str) -> Any:
    """Read a Python literal of plain data. Anything else is a string."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return decode(encode(ast.literal_eval(text), LARGEST))
    except (SyntaxError, ValueError, TypeError, MemoryError, RecursionError):
        return text


def examples_of(hole: LoadedHole) -> list[LoadedCase]:
    return [] if hole.board else hole.own_cases(Random(0), None)


def own_case(
    hole: LoadedHole, examples: list[LoadedCase], args: Args, seed: int
) -> tuple[CaseSet, str | None]:
    """Return a case set that ends with this input, and why its answer is unknown, if it is.

    The examples come along, since they set the limit on a result's size.
    """
    expected, why_unknown = None, None
    if same := [case for case in examples if _is_same_input(hole, case.args, args)]:
        expected = same[0].expected
    elif not hole.reference:
        why_unknown = "The hole does not know the answer for this input."
    else:
        try:
            expected = hole.reference(*args)
        except GolfError as error:
            why_unknown = (
                f"This input is outside the hole, which does not know its answer: {error}."
            )
    return CaseSet(hole, seed, (*examples, LoadedCase(args, expected))), why_unknown


def _is_same_input(hole: LoadedHole, one: Args, other: Args) -> bool:
    if hole.rules.form == "stdin" and not hole.reference:  # `echo` adds a newline.
        return "".join(one).removesuffix("\n") == "".join(other).removesuffix("\n")
    return first_difference(one, other) is None
