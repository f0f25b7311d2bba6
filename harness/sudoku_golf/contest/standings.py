"""Verdicts put in order: who ranks where in each hole."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

from tabulate import tabulate

from ..base.text import visible
from ..model.verdict import Verdict
from ..sudoku import HOLES, Hole
from .notes import author_of, read_note

# The scoreboard's seed never changes, so that the same entries always give the same file.
SEED = 81


@dataclass(frozen=True)
class Row:
    name: str
    source: str
    score: int
    author: str
    has_note: bool
    failure: str | None


@dataclass(frozen=True)
class Standings:
    hole: Hole
    ranked: list[Row]  # shortest first
    failed: list[Row]

    def rank(self, row: Row) -> int:
        """Equal scores share a rank, and the next ranks are skipped: 1, 2, 2, 4."""
        return 1 + sum(other.score < row.score for other in self.ranked)

    def table(self, style: str, entry: Callable[[Row], str], text: Callable[[str], str]) -> str:
        """The ranking in one of tabulate's styles, with these to write an entry and an author."""
        cells = [
            [
                self.rank(row),
                entry(row),
                text(row.author),
                row.score,
                len(row.source),
                f"+{behind}" if (behind := row.score - self.ranked[0].score) else "0",
            ]
            for row in self.ranked
        ]
        return tabulate(
            cells,
            ["Rank", "Entry", "Author", "Bytes", "Characters", "Behind"],
            tablefmt=style,
            colalign=["right", "left", "left", "right", "right", "right"],
            disable_numparse=True,
        )

    def for_terminal(self) -> str:
        lines = [f"{self.hole.name} hole"]
        if self.ranked:
            lines.append(self.table("simple", lambda row: visible(row.name), visible))
        lines += [visible(f"not ranked: {row.name}: {row.failure}") for row in self.failed]
        return "\n".join(lines)


def row_for(verdict: Verdict, path: Path, note: bytes | None) -> Row:
    entry, fault = verdict.entry, verdict.fault
    return Row(
        name=path.stem,
        source=entry.text or "",
        score=entry.score or 0,
        author=author_of(note),
        has_note=note is not None,
        failure=f"{fault.status}: {fault.reason}" if fault else None,
    )


def rows_for(verdicts: Iterable[Verdict]) -> list[tuple[Hole, Row]]:
    """Rows for entries that are on disk, with their notes."""
    paths = [(verdict, Path(verdict.entry.path)) for verdict in verdicts]
    return [(verdict.run.hole, row_for(verdict, path, read_note(path))) for verdict, path in paths]


def standings(rows: list[tuple[Hole, Row]]) -> list[Standings]:
    """One for each hole that has an entry."""
    tables = []
    for hole in HOLES.values():
        own = sorted((row for its, row in rows if its is hole), key=lambda row: row.name)
        ranked = sorted((row for row in own if not row.failure), key=lambda row: row.score)
        if own:
            tables.append(Standings(hole, ranked, [row for row in own if row.failure]))
    return tables
