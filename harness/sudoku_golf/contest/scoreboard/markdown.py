"""Writes the standings as Markdown. Long tables are folded away."""

from collections.abc import Mapping, Sequence
from html import escape
from typing import NamedTuple
from urllib.parse import quote

from ...base.text import clip, fenced, listed, markdown, plural, text_table, visible
from ...source.escapes import escaped
from ..folder import HOLES
from ..names import short, stem_of
from .standings import Golfer, Row, Standings, golfers
from .terminal import ENTRY_HEADINGS, GOLFER_HEADINGS, entry_cells, golfer_cells

PAGE, CHART, RULES_PAGE = "scoreboard.md", "scoreboard.svg", "docs/rules.md"

_OPEN_ROWS = 20
_OPEN_HOLES = 10
_NAMED_LEADERS = 3
_LONGEST_SOURCE = 1500  # bytes
_LONGEST_STATEMENT = 500


class Links(NamedTuple):
    hole_files: Mapping[str, str]
    has_rules_page: bool


def page(tables: list[Standings], title: str, links: Links) -> str:
    blocks = [f"# {markdown(title).replace('#', '&#35;') or 'Scoreboard'}"]
    if len(people := golfers(tables)) > 1:
        blocks += _golfers(people)
    blocks += [
        f"![Bar chart of the standings]({CHART})",
        "A score is an entry's size in bytes, signature included. "
        "`sudoku-golf scoreboard` writes this page; do not edit it.",
    ]
    for table in tables:
        section = _section(table, links)
        blocks += section if len(tables) <= _OPEN_HOLES else _folded(_headline(table), section)
    if not tables:
        blocks.append("There are no entries yet.")
    elif not links.has_rules_page:
        blocks += [
            "## Rules",
            "`sudoku-golf holes NAME` shows a hole's rules. "
            f"`sudoku-golf init` writes the general ones to {RULES_PAGE}.",
        ]
    return "\n\n".join(blocks) + "\n"


def _golfers(people: list[Golfer]) -> list[str]:
    return [
        "## Standings",
        *_table(GOLFER_HEADINGS, golfer_cells(people, markdown), "golfer", "golfers"),
        "In each hole a golfer gets 1000 × the best score ÷ their own best score.",
    ]


def _section(table: Standings, links: Links) -> list[str]:
    hole = table.hole
    rules = f"[Rules]({RULES_PAGE if links.has_rules_page else '#rules'})"
    if file := links.hole_files.get(hole.name):
        rules += f", and [this hole's own]({HOLES}/{_quoted(file)})"
    statement = " ".join(hole.statement.strip().partition("\n\n")[0].split())
    statement = statement or "Give the right result for each of the hole's cases."
    blocks = [
        f"## The {markdown(table.name)} hole",
        f"The challenge: {markdown(clip(statement, _LONGEST_STATEMENT))} {rules}.",
    ]
    if table.ranked:
        blocks += _table(ENTRY_HEADINGS, entry_cells(table, _links, markdown), "entry", "entries")
        blocks += _leaders(table.leaders)
    if table.failed:
        items = [
            f"- {_links(row)}: {markdown(clip(row.failure or '', 200))}" for row in table.failed
        ]
        blocks += ["### Not ranked", "\n".join(items)]
    return blocks


def _table(headings: Sequence[str], rows: list[Sequence[object]], *nouns: str) -> list[str]:
    top, rest = rows[:_OPEN_ROWS], rows[_OPEN_ROWS:]
    blocks = [text_table(headings, top, "pipe")]
    if rest:
        more = plural(len(rest), *(f"more {noun}" for noun in nouns))
        blocks += _folded(more, [text_table(headings, rest, "pipe")])
    return blocks


def _folded(summary: str, blocks: list[str]) -> list[str]:
    return [f"<details><summary>{escape(visible(summary))}</summary>", *blocks, "</details>"]


def _headline(table: Standings) -> str:
    if not table.ranked:
        return f"{table.name}: no entry passes"
    names = list(dict.fromkeys(short(row.author or row.name) for row in table.leaders))
    return f"{table.name}: {plural(table.ranked[0].score, 'byte')}, by {_some(names)}"


def _some(names: list[str]) -> str:
    rest = len(names) - _NAMED_LEADERS
    return listed([*names[:_NAMED_LEADERS], f"{rest} more"] if rest > 0 else names)


def _links(row: Row) -> str:
    target = _quoted(row.path)
    note = f" ([note]({stem_of(target)}.md))" if row.note is not None else ""
    return f"[{markdown(short(row.name))}]({target}){note}"


def _quoted(path: str) -> str:
    return quote(path, errors="surrogateescape")


def _leaders(leaders: list[Row]) -> list[str]:
    names = _some([markdown(short(row.name)) for row in leaders])
    caption = f"The leaders, tied, are {names}" if leaders[1:] else f"The leader is {names}"
    if leaders[0].score > _LONGEST_SOURCE:
        return [f"{caption}."]
    texts = {row.entry.counted: row for row in reversed(leaders)}
    rows = sorted(texts.values(), key=lambda row: row.name)[:_NAMED_LEADERS]
    sources = [_shown_source(row) for row in rows]
    if any(source != row.entry.text for source, row in zip(sources, rows, strict=True)):
        caption += ". The file holds the raw bytes that are shown here as escapes"
    blocks = [f"{caption}:"]
    for row, source in zip(rows, sources, strict=True):
        blocks += [f"From {_links(row)}:"] if rows[1:] else []
        blocks.append(fenced(source, "python"))
    return blocks


def _shown_source(row: Row) -> str:
    """Return the source with escapes for invisible characters, or signs where none is allowed."""
    return visible(escaped(row.entry), keep="\n\t")
