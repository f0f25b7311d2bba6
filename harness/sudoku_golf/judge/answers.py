"""A run in the forms that cross to a child and back, each made once for all entries."""

import marshal
from weakref import WeakKeyDictionary

from ..model.case import Case
from ..model.hole import Hole
from ..model.run import Batch, CaseSet
from ..model.values import first_difference, trimmed_lines
from ..runtime.python.child import codec, wire

LARGEST = 128 * 1024 * 1024  # bytes of one input or expected result


class Answers(dict[Case, bytes]):
    """Each case's expected result, as the codec writes it. None of them goes to a child."""

    def __init__(self, run: CaseSet) -> None:
        self.hole = hole = run.hole
        self._calls: dict[Batch, list[bytes]] = {}
        # A child's limit is one for the whole run, and rounded, so that it gives no answer away.
        is_small = hole.hooks.has_small_results
        largest = wire.RESULT_LIMIT if is_small else max(map(self.limit, run.cases))
        self.child_limit = 1 << (largest - 1).bit_length()

    def __missing__(self, case: Case) -> bytes:
        self[case] = data = codec.encode(case.expected(), LARGEST, self.hole.comparison == "json")
        return data

    def limit(self, case: Case) -> int:
        size = len(self[case]) - codec.HEAD
        # The codec may pack an int into one byte, where a result that is nearly right needs six.
        if 2 * 6 * size > wire.RESULT_LIMIT:
            size += codec.HEAD * _ints_in(case.expected())
        return max(wire.RESULT_LIMIT, 2 * size)

    def calls(self, batch: Batch) -> list[bytes]:
        """The arguments of each call. Version 2 keeps no two parts of them the same object."""
        if batch in self._calls:
            return self._calls[batch]
        calls = [marshal.dumps(case.args, 2) for case in batch.cases]
        if len(calls) > 1:  # Shrinking makes lone cases by the thousand, and none comes again.
            self._calls[batch] = calls
        return calls


def _ints_in(value: object) -> int:
    if isinstance(value, list | tuple | dict):
        return sum(map(_ints_in, value.values() if isinstance(value, dict) else value))
    return isinstance(value, int)


_made: WeakKeyDictionary[CaseSet, Answers] = WeakKeyDictionary()


def answers_for(run: CaseSet) -> Answers:
    return _made[run] if run in _made else _made.setdefault(run, Answers(run))


def is_right(hole: Hole, case: Case, expected: bytes, actual: bytes) -> bool:
    """Compare two encoded results by the hole's rule. Raises ValueError if one is no value."""
    wanted, got = codec.decode(expected), codec.decode(actual)
    if hole.accept:
        try:
            return bool(hole.accept(case.args, wanted, got))
        except Exception:
            return False
    if hole.comparison == "lines":
        return type(got) is str and trimmed_lines(wanted) == trimmed_lines(got)
    return first_difference(wanted, got) is None
