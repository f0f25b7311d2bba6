"""Ranks the entries in each hole, and puts the holes in order."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property
from typing import NamedTuple

from ..contest.folder import folder_of
from ..contest.names import SEALED, as_utf8, stem_of
from ..contest.notes import author_key
from ..contest.settings import Settings
from ..core.model.entry import Entry
from ..core.model.hole import LoadedHole
from ..core.model.verdict import Fault, Status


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
    closes: datetime | None = None
    par: int | None = None
    takes_sealed: bool = False
    takes_languages: bool = False  # whether the contest has more than one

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

    @property
    def best(self) -> int | None:
        return self.ranked[0].score if self.ranked else None

    @property
    def gap(self) -> int | None:
        """The best score less par."""
        return None if self.best is None or self.par is None else self.best - self.par

    @cached_property
    def language_bests(self) -> dict[str, int]:
        return {row.entry.language.name: row.score for row in reversed(self.ranked)}

    @cached_property
    def personal_bests(self) -> list[Row]:
        """Each golfer's shortest entry, and every entry that has no author."""
        first: dict[str | int, Row] = {}
        for at, row in enumerate(self.ranked):
            first.setdefault(author_key(row.author) or at, row)
        return list(first.values())

    @cached_property
    def is_secret(self) -> bool:
        """Whether it has a sealed file. Then a plain one may be a golfer's slip, and is hidden."""
        return any(row.file.endswith(SEALED) for row in self.ranked + self.failed)

    @cached_property
    def is_provisional(self) -> bool:
        return any(row.entry.is_sealed for row in self.ranked)

    def failure(self, row: Row) -> str:
        """Return why the entry fails. In a secret hole, say nothing that could quote its source."""
        is_hidden = self.is_secret and not row.file.endswith(SEALED)
        return row.status if is_hidden else row.failure or ""

    def same_text(self, row: Row) -> list[Row]:
        """Return the ranked entries with this one's text, itself included."""
        is_known = row.entry.counted and not self.is_secret
        return self._by_text[row.entry.counted] if is_known else [row]

    @cached_property
    def _by_text(self) -> dict[bytes, list[Row]]:
        groups = defaultdict(list)
        for row in self.ranked:
            groups[row.entry.counted].append(row)
        return groups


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


def scheduled(tables: Iterable[Standings], settings: Settings) -> list[Standings]:
    """Return the holes with their deadlines and pars, in order of closing. The rest come last."""
    tables = [
        replace(
            table,
            closes=settings.closes.get(table.hole.name),
            par=settings.par.get(table.hole.name),
            takes_languages=len(settings.languages) > 1,
            takes_sealed=settings.is_sealed(table.hole.name),
        )
        for table in tables
    ]
    return sorted(tables, key=lambda table: (not table.closes, table.closes))


def next_to_close(tables: list[Standings]) -> Standings | None:
    """Return the first sealed hole that is not revealed. It is told by the files, not the clock."""
    for table in tables:
        is_played = any(row.author for row in table.ranked + table.failed)
        if table.takes_sealed and (table.is_secret or not is_played):
            return table
    return None


def rank_of(score: int, sorted_scores: Sequence[int]) -> int:
    """Equal scores share a rank, and the next ranks are skipped: 1, 2, 2, 4."""
    return 1 + bisect_left(sorted_scores, score)
