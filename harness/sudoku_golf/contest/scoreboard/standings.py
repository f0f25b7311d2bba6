"""Ranks the entries in each hole, and the golfers over all holes."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from ...model.entry import Entry
from ...model.hole import LoadedHole
from ...model.verdict import Fault, Status
from ..admission import rank_of
from ..folder import folder_of
from ..names import as_utf8, stem_of
from ..notes import author_key

_POINTS = 1000  # for the best score in a hole


class Row(NamedTuple):
    hole: LoadedHole
    file: str  # such as "ann.py" or "ann.py.sealed"
    entry: Entry
    author: str
    note: bytes | None
    fault: Fault | None

    @property
    def name(self) -> str:
        return stem_of(self.file)

    @property
    def status(self) -> Status:
        return self.fault.status if self.fault else "sealed" if self.entry.is_sealed else "pass"

    @property
    def score(self) -> int:
        return self.entry.score

    @property
    def path(self) -> str:
        """The file's path from the contest's root."""
        return f"{folder_of(as_utf8(self.hole.name))}/{self.file}"

    @property
    def failure(self) -> str | None:
        fault = self.fault
        return f"{fault.status}: {fault.stable_reason}" if fault else None


@dataclass(frozen=True)
class Standings:
    hole: LoadedHole
    ranked: list[Row]  # shortest first
    failed: list[Row]

    @property
    def name(self) -> str:
        return as_utf8(self.hole.name)

    def rank(self, row: Row) -> int:
        return rank_of(row.score, self._scores)

    @cached_property
    def _scores(self) -> list[int]:
        return [row.score for row in self.ranked]

    @property
    def leaders(self) -> list[Row]:
        return [row for row in self.ranked if row.score == self.ranked[0].score]

    def twins(self, row: Row) -> list[Row]:
        """Return the other ranked entries with the same text."""
        return [
            other
            for other in self._by_text[row.entry.counted]
            if other is not row and row.entry.counted
        ]

    @cached_property
    def _by_text(self) -> dict[bytes, list[Row]]:
        groups = defaultdict(list)
        for row in self.ranked:
            groups[row.entry.counted].append(row)
        return groups


class Golfer(NamedTuple):
    author: str
    points: int
    holes_won: int
    holes_played: int
    rank: int


def standings(rows: Iterable[Row], order: Iterable[str] = ()) -> list[Standings]:
    """Return the standings of each hole that has an entry, with the holes in this order."""
    by_hole: dict[str, list[Row]] = defaultdict(list, {name: [] for name in order})
    for row in rows:
        by_hole[row.hole.name].append(row)
    tables = []
    for own in filter(None, by_hole.values()):
        own.sort(key=lambda row: row.name)
        ranked = sorted((row for row in own if not row.fault), key=lambda row: row.score)
        tables.append(Standings(own[0].hole, ranked, [row for row in own if row.fault]))
    return tables


def golfers(tables: list[Standings]) -> list[Golfer]:
    """Return the authors of ranked entries, most points first."""
    spellings, results = defaultdict(set), defaultdict(list)
    for table in tables:
        best_of: dict[str, int] = {}
        for row in table.ranked:
            if who := author_key(row.author):
                spellings[who].add(row.author)
                best_of.setdefault(who, row.score)
        for who, score in best_of.items():
            results[who].append((table.ranked[0].score, score))
    points = {who: sum(_points(*result) for result in own) for who, own in results.items()}
    return [
        Golfer(
            author=min(spellings[who], key=lambda author: (-len(author), author)),  # the longest
            points=points[who],
            holes_won=sum(best == score for best, score in results[who]),
            holes_played=len(results[who]),
            rank=1 + sum(other > points[who] for other in points.values()),
        )
        for who in sorted(points, key=lambda who: (-points[who], who))
    ]


def _points(best: int, score: int) -> int:
    """Return 1000 × best ÷ score, with a half rounded up."""
    return (2 * _POINTS * best + score) // (2 * score) if score else _POINTS
