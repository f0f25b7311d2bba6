"""Formats the standings for a terminal and as JSON, and makes the cells of the page's tables."""

from collections.abc import Callable, Sequence

from ...base.text import text_table, visible
from ..names import short
from .standings import Golfer, Row, Standings, golfers

ENTRY_HEADINGS = (">Rank", "Entry", "Author", ">Bytes", ">Characters", ">Behind")
GOLFER_HEADINGS = (">Rank", "Golfer", ">Points", ">Holes won", ">Holes played")


Text = Callable[[str], str]


def entry_cells(
    table: Standings, entry: Callable[[Row], str], text: Text
) -> list[Sequence[object]]:
    """Return a row for each ranked entry. `entry` formats its name, and `text` escapes text."""
    return [
        (
            table.rank(row),
            entry(row) + _twin_mark(table.twins(row), text),
            text(short(row.author)),
            row.score,
            row.entry.chars,
            f"+{behind}" if (behind := row.score - table.ranked[0].score) else "0",
        )
        for row in table.ranked
    ]


def _twin_mark(twins: list[Row], text: Text) -> str:
    more = f" and {len(twins) - 1} more" if twins[1:] else ""
    return f", same text as {text(short(twins[0].name))}{more}" if twins else ""


def golfer_cells(people: list[Golfer], text: Text) -> list[Sequence[object]]:
    return [(g.rank, text(short(g.author)), g.points, g.holes_won, g.holes_played) for g in people]


def for_terminal(tables: list[Standings]) -> str:
    """Return all the tables. The golfers come last, so that they stay on the screen."""
    blocks = [hole_for_terminal(table) for table in tables]
    if len(people := golfers(tables)) > 1:
        blocks.append("golfers\n" + text_table(GOLFER_HEADINGS, golfer_cells(people, visible)))
    return "\n\n".join(blocks) or "There are no entries yet."


def hole_for_terminal(table: Standings) -> str:
    lines = [f"{visible(table.name)} hole"]
    if table.ranked:
        cells = entry_cells(table, lambda row: visible(row.name), visible)
        lines.append(text_table(ENTRY_HEADINGS, cells))
    lines += [visible(f"not ranked: {row.name}: {row.failure}") for row in table.failed]
    return "\n".join(lines)


def as_json(tables: list[Standings]) -> dict[str, object]:
    def record(table: Standings, row: Row) -> dict[str, object]:
        return {
            "entry": row.path,
            "author": row.author or None,
            "bytes": row.entry.size,
            "chars": row.entry.chars,
            "rank": None if row.fault else table.rank(row),
            "verdict": row.status,
            "language": "python",
        }

    return {
        "holes": [
            {
                "name": table.name,
                "entries": [record(table, row) for row in table.ranked + table.failed],
            }
            for table in tables
        ],
        "golfers": [
            {"author": g.author, "points": g.points, "rank": g.rank} for g in golfers(tables)
        ],
    }
