"""Writes the standings as Markdown. Long tables are folded away, and cut if the page is too big."""

from collections.abc import Iterator, Mapping
from html import escape
from sys import maxsize
from typing import NamedTuple
from urllib.parse import quote

from ..contest.folder import HOLES
from ..contest.names import short, stem_of
from ..core.source.packing import inner_source
from ..core.text import clip, fenced, markdown, plural, text_table, visible_name
from .golfers import Golfer, golfers
from .standings import Row, Standings, next_to_close
from .tables import (
    NAMED_LEADERS,
    PROVISIONAL,
    Table,
    entry_table,
    golfer_table,
    headline,
    hole_facts,
    hole_table,
    points_rule,
    shown_source,
    some,
    statement_of,
    wants_summary,
)

PAGE, CHART, RULES_PAGE = "scoreboard.md", "scoreboard.svg", "docs/rules.md"

_MOST_BYTES = 400_000  # GitHub stops rendering a page near 500 KB.
_LEAST_SECTION, _LEAST_ROW = 330, 80  # bytes
_OPEN_ROWS = 20
_OPEN_HOLES = 10
_LONGEST_SOURCE = 1500  # bytes
_LONGEST_STATEMENT = 500
_LONGEST_TITLE = 1000


class Links(NamedTuple):
    hole_files: Mapping[str, str]
    has_rules_page: bool


class _Detail(NamedTuple):
    """The most that a page shows."""

    entries: int = maxsize  # ranked ones in each hole, and as many failing ones
    golfers: int = maxsize
    holes: int = maxsize
    has_sources: bool = True


# The page takes the first of these that fits. The last one fits whatever the names are.
_STEPS = (
    _Detail(),
    _Detail(1000, 1000),
    _Detail(100, 1000),
    _Detail(10, 500),
    _Detail(3, 500),
    _Detail(1, 500),
    _Detail(1, 500, has_sources=False),
    _Detail(0, 500, has_sources=False),
    _Detail(0, 100, 1000, has_sources=False),
    _Detail(0, 20, 50, has_sources=False),
)


def page(tables: list[Standings], title: str, links: Links) -> str:
    people = golfers(tables)
    for detail in _STEPS:
        if _least_size(tables, detail) >= _MOST_BYTES:
            continue
        blocks, size = [], 0
        for block in _blocks(tables, people, title, links, detail):
            blocks.append(block)
            if (size := size + len(block.encode()) + 2) >= _MOST_BYTES:
                break
        else:
            break
    return "\n\n".join(blocks) + "\n"


def _least_size(tables: list[Standings], detail: _Detail) -> int:
    """Return a low estimate of the size, to save laying out a page that cannot fit."""
    rows = [min(len(table.ranked), detail.entries) for table in tables]
    return sum(_LEAST_SECTION + _LEAST_ROW * count for count in rows if count)


def _blocks(
    tables: list[Standings], people: list[Golfer], title: str, links: Links, detail: _Detail
) -> Iterator[str]:
    yield f"# {markdown(clip(title, _LONGEST_TITLE)).replace('#', '&#35;') or 'Scoreboard'}"
    if any(table.is_provisional for table in tables):
        yield f"**{PROVISIONAL}**"
    if upcoming := next_to_close(tables):
        yield f"Next deadline: {markdown(upcoming.name)} {hole_facts(upcoming)[0]}."
    if len(people) > 1:
        grid = golfer_table(people[: detail.golfers], tables, markdown, _grid_cell)
        yield from ["## Standings", *_table(grid, "golfer", "golfers"), points_rule(tables)]
    yield f"![Bar chart of the standings]({CHART})"
    yield (
        "A score is an entry's size in bytes, signature included. "
        "`sudoku-golf scoreboard` writes this page; do not edit it."
    )
    yield from _left_out(tables, people, detail)
    if wants_summary(tables) or not detail.entries:
        headings, [*rows, total] = hole_table(tables, markdown)
        yield "## Holes"
        yield text_table(headings, [*rows[: detail.holes], total], "pipe")
    for table in tables if detail.entries else []:
        section = _section(table, links, detail)
        yield from section if len(tables) <= _OPEN_HOLES else _folded(headline(table), section)
    if not tables:
        yield "There are no entries yet."
    elif not links.has_rules_page:
        yield "## Rules"
        yield (
            "`sudoku-golf holes NAME` shows a hole's rules. "
            f"`sudoku-golf init` writes the general ones to {RULES_PAGE}."
        )


def _grid_cell(score: int, points: int, is_win: bool) -> str:
    return f"**{score}** ({points})" if is_win else f"{score} ({points})"


def _left_out(tables: list[Standings], people: list[Golfer], detail: _Detail) -> Iterator[str]:
    parts = []
    if not detail.entries:
        parts.append("each hole's statement and entries")
    elif any(max(len(table.ranked), len(table.failed)) > detail.entries for table in tables):
        first = "first" if detail.entries == 1 else f"first {detail.entries:,}"
        parts.append(f"each hole's entries after the {first}")
    if detail.entries and not detail.has_sources:
        parts.append("the leaders' source")
    if len(people) > detail.golfers:
        parts.append(f"the golfers after the first {detail.golfers:,}")
    if len(tables) > detail.holes:
        parts.append(f"the holes after the first {detail.holes:,}")
    if parts:
        yield (
            f"To stay small enough for GitHub, this page leaves out {some(parts)}. "
            "`sudoku-golf scoreboard --html FILE` writes a page with everything, "
            "and the entries are in [golf](golf)."
        )


def _section(table: Standings, links: Links, detail: _Detail) -> list[str]:
    def link(row: Row) -> str:
        return _link(row, with_note=not table.is_secret)

    rules = f"[Rules]({RULES_PAGE if links.has_rules_page else '#rules'})"
    if file := links.hole_files.get(table.hole.name):
        rules += f", and [this hole's own]({HOLES}/{_quoted(file)})"
    statement = " ".join(statement_of(table).partition("\n\n")[0].split())
    blocks = [
        f"## The {markdown(table.name)} hole",
        f"The challenge: {markdown(clip(statement, _LONGEST_STATEMENT))} {rules}.",
    ]
    if facts := ", ".join(hole_facts(table)):
        blocks.append(f"{facts[0].upper()}{facts[1:]}.")
    if table.ranked:
        blocks += _table(entry_table(table, link, markdown, detail.entries), "entry", "entries")
        blocks += _leaders(table.leaders, detail.has_sources and not table.is_secret)
    elif not table.failed:
        blocks.append("It has no entries yet.")
    if table.failed:
        items = [
            f"- {link(row)}: {markdown(clip(table.failure(row), 200))}"
            for row in table.failed[: detail.entries]
        ]
        if rest := len(table.failed) - len(items):
            items.append(f"- and {rest:,} more")
        blocks += ["### Not ranked", "\n".join(items)]
    return blocks


def _table(table: Table, *nouns: str) -> list[str]:
    top, rest = table.rows[:_OPEN_ROWS], table.rows[_OPEN_ROWS:]
    blocks = [text_table(table.headings, top, "pipe")]
    if rest:
        more = plural(len(rest), *(f"more {noun}" for noun in nouns))
        blocks += _folded(more, [text_table(table.headings, rest, "pipe")])
    return blocks


def _folded(summary: str, blocks: list[str]) -> list[str]:
    return [f"<details><summary>{escape(visible_name(summary))}</summary>", *blocks, "</details>"]


def _link(row: Row, with_note: bool = True) -> str:
    target = _quoted(row.path)
    note = f" ([note]({stem_of(target)}.md))" if with_note and row.note is not None else ""
    return f"[{markdown(short(row.name))}]({target}){note}"


def _quoted(path: str) -> str:
    return quote(path, errors="surrogateescape")


def _leaders(leaders: list[Row], with_source: bool) -> list[str]:
    names = some([markdown(short(row.name)) for row in leaders])
    caption = f"The leaders, tied, are {names}" if leaders[1:] else f"The leader is {names}"
    if not with_source or leaders[0].score > _LONGEST_SOURCE:
        return [f"{caption}."]
    texts = {row.entry.counted: row for row in reversed(leaders)}
    rows = sorted(texts.values(), key=lambda row: row.name)[:NAMED_LEADERS]
    sources = [shown_source(row) for row in rows]
    if any(inner_source(row.entry) is not None for row in rows):
        caption += ". A packed entry is shown unpacked"
    elif any(source != row.entry.text for source, row in zip(sources, rows, strict=True)):
        shown_as = "escapes" if all(row.entry.language.is_python for row in rows) else "signs"
        caption += f". The file holds the raw bytes that are shown here as {shown_as}"
    blocks = [f"{caption}:"]
    for row, source in zip(rows, sources, strict=True):
        blocks += [f"From {_link(row)}:"] if rows[1:] else []
        blocks.append(fenced(source, row.entry.language.name))
    return blocks
