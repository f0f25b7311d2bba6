"""Writes the contest as one web page, with no script and no outside request.

Every piece of users' text goes through `markup`.
"""

import re
from collections import Counter
from itertools import groupby
from pathlib import Path

from ..contest.judging import SCOREBOARD_SEED
from ..contest.names import folded, short
from ..contest.settings import show_time
from ..core.calling.codec import decode
from ..core.judge.plan import make_case_set
from ..core.model.hole import LoadedHole
from ..core.report.values import show_input, show_result
from ..core.source.packing import inner_source
from ..core.text import clip, plural, width
from .golfers import Golfer, golfers
from .markup import line, lines, note
from .standings import Row, Standings, next_to_close
from .tables import (
    PROVISIONAL,
    Table,
    entry_table,
    golfer_table,
    grid_holes,
    headline,
    hole_facts,
    hole_table,
    points_rule,
    shown_source,
    some,
    statement_of,
)

_POLICY = "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'"
_PODIUM = 3
_LISTED_HOLES = 5  # beside the podium
_OPEN_HOLES = 10
_LONGEST_SOURCE = 20_000  # characters


def webpage(tables: list[Standings], title: str) -> str:
    people, title = _without_logins(golfers(tables)), line(title or "Scoreboard")
    anchors = {table.name: f"hole-{number}" for number, table in enumerate(tables, 1)}
    entries = sum(len(table.ranked) for table in tables)
    counts = [
        plural(len(people), "golfer"),
        plural(len(tables), "hole"),
        plural(entries, "entry", "entries"),
    ]
    is_provisional = any(table.is_provisional for table in tables)
    summary = hole_table(tables, _name, lambda name: _link(name, anchors))
    holes = [_hole(table, anchors[table.name], len(tables) <= _OPEN_HOLES) for table in tables]
    return f"""\
<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{_POLICY}">
<meta http-equiv="x-dns-prefetch-control" content="off">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>
{(Path(__file__).parent / "templates/style.css").read_text("utf-8")}</style>
</head>
<body>
<header>
<div><h1>{title}</h1><p>{" · ".join(counts)}</p></div>
{f'<p class="provisional">{PROVISIONAL}</p>' if is_provisional else ""}
</header>
<main>
<div class="top">
<div class="side">{_podium(people)}{_deadlines(tables, anchors)}</div>
<div class="tables">
{_grid(people, tables)}
{f'<section class="card summary"><h2>Holes</h2>{_table(summary)}</section>' if tables else ""}
</div>
</div>
{"".join(holes)}
</main>
<footer>A score is an entry's size in bytes. <code>sudoku-golf holes NAME</code> shows a hole's
rules.</footer>
</body>
</html>
"""


def _without_logins(people: list[Golfer]) -> list[Golfer]:
    """Make room for large type: "Ann (@ann)" becomes "Ann", unless there is another Ann."""
    names = [re.sub(r" \(@[\w-]+\)$", "", golfer.author) for golfer in people]
    counts = Counter(map(folded, names))
    return [
        golfer._replace(author=name) if counts[folded(name)] == 1 else golfer
        for golfer, name in zip(people, names, strict=True)
    ]


def _podium(people: list[Golfer]) -> str:
    steps = []
    for rank, group in groupby(people, key=lambda golfer: golfer.rank):
        if rank <= _PODIUM:
            tied = list(group)
            names = some([_name(short(golfer.author)) for golfer in tied])
            # The style sheet makes the type small enough for the longest word.
            letters = max(width(word) for it in tied for word in ["-", *short(it.author).split()])
            steps.append(
                f'<li class="rank-{rank}" style="--letters: {letters}"><p class="who">{names}</p>'
                f'<p class="step"><b>{rank}</b>{tied[0].shown} <small>points</small></p></li>'
            )
    return f'<ol class="card podium" aria-label="Podium">{"".join(steps)}</ol>' if steps else ""


def _deadlines(tables: list[Standings], anchors: dict[str, str]) -> str:
    """Feature the next deadline and list those after it. If that is not known, list the last."""
    dated = [(table, show_time(table.closes)) for table in tables if table.closes]
    if not dated:
        return ""
    head, listed = "<h2>Deadlines</h2>", dated[-_LISTED_HOLES:]
    if upcoming := next_to_close(tables):
        at = [table.name for table, _ in dated].index(upcoming.name)
        head = (
            f'<h2>Next deadline</h2><p class="next">{_link(upcoming.name, anchors)}'
            f"<strong>{dated[at][1]}</strong></p>"
        )
        listed = dated[at + 1 : at + _LISTED_HOLES - 1]
    elif len(dated) > len(listed):
        head = f"<h2>The last {len(listed)} of {len(dated):,} deadlines</h2>"
    items = [f"<li>{_link(table.name, anchors)}<span>{time}</span></li>" for table, time in listed]
    return f'<section class="card deadlines">{head}<ul>{"".join(items)}</ul></section>'


def _grid(people: list[Golfer], tables: list[Standings]) -> str:
    if not people:
        nobody = "No ranked entry names its author." if any(t.ranked for t in tables) else ""
        return f'<section class="card empty">{nobody or "No entry is ranked yet."}</section>'
    headings, rows = golfer_table(people, tables, _name, _grid_cell)
    holes = grid_holes(tables)
    for at, table in enumerate(holes, len(headings) - len(holes)):
        facts = [str(table.closes.date())] if table.closes else []
        facts += ["sealed"] if table.is_provisional else []
        headings[at] += "".join(f"<small>{fact}</small>" for fact in facts)
    classes = [f"rank-{golfer.rank}" for golfer in people]
    return (
        f'<section class="card grid holes-{len(holes)}" aria-label="Standings">'
        f"{_table(Table(headings, rows), classes)}"
        f'<p class="key">{points_rule(tables)}</p></section>'
    )


def _grid_cell(score: int, points: int, is_win: bool) -> str:
    tag = "mark" if is_win else "span"
    return f"<{tag}>{score}</{tag}> <small>{points}</small>"


def _hole(table: Standings, anchor: str, is_open: bool) -> str:
    heading = line(table.name if is_open else headline(table))
    facts = "".join(f"<span>{fact}</span>" for fact in hole_facts(table))
    return f"""\
<details class="card hole"{" open" if is_open else ""}>
<summary id="{anchor}"><h2>{heading}</h2>{facts}</summary>
<div class="halves">
<div><p class="statement">{lines(statement_of(table))}</p>
<h3>Example</h3><pre class="example">{lines(_example(table.hole))}</pre></div>
<div>{_entries(table)}</div>
</div>
</details>
"""


def _example(hole: LoadedHole) -> str:
    case_set = make_case_set(hole, SCOREBOARD_SEED, None if hole.board else 1)
    case = case_set.cases[hole.board.example if hole.board else 0]
    expected = decode(case_set.answers[case])
    if hole.rules.compare == "quine":
        result = ["Result: the entry's own source"]
    elif hole.accept and expected is None:
        result = ["Result: any that the hole accepts"]
    else:
        result = ["Result:", *show_result(hole, expected)]
    return "\n".join([*show_input(hole, case.args), "", *result]).strip("\n")


def _entries(table: Standings) -> str:
    parts = [] if table.ranked or table.failed else ['<p class="key">No entries yet.</p>']
    if table.ranked:
        parts.append(_table(entry_table(table, lambda row: _name(short(row.name)), _name)))
    if table.is_secret:
        parts.append('<p class="key">Source and notes stay hidden until the reveal.</p>')
    elif table.ranked:
        parts.append("<h3>Source and notes</h3>")
        parts += [_entry(row, is_open=row is table.ranked[0]) for row in table.ranked]
    if table.failed:
        reasons = (f"{short(row.name)}: {clip(table.failure(row), 200)}" for row in table.failed)
        items = "".join(f"<li>{line(reason)}</li>" for reason in reasons)
        parts.append(f"<h3>Not ranked</h3><ul>{items}</ul>")
    return "\n".join(parts)


def _entry(row: Row, is_open: bool) -> str:
    author = f", by {_name(short(row.author))}" if row.author else ""
    source = shown_source(row)
    remarks = ["Escapes stand for raw bytes in the file."] if source != row.entry.text else []
    if inner_source(row.entry) is not None:
        remarks = ["The file is packed, and this is the source inside it."]
    remarks += [f"The rest is in {line(row.path)}."] if len(source) > _LONGEST_SOURCE else []
    return (
        f'<details class="entry"{" open" if is_open else ""}>'
        f"<summary><b>{_name(short(row.name))}</b>{author}: {plural(row.score, 'byte')}</summary>"
        f"<pre><code>{lines(clip(source, _LONGEST_SOURCE))}</code></pre>"
        + "".join(f'<p class="key">{remark}</p>' for remark in remarks)
        + (f'<div class="note">{note(row.note)}</div>' if row.note else "")
        + "</details>"
    )


def _table(table: Table, row_classes: list[str] | None = None) -> str:
    """Return a table that scrolls on its own if it is too wide. Its cells are HTML already."""
    kinds = [' class="number"' if heading[0] == ">" else "" for heading in table.headings]
    head = "".join(
        f'<th scope="col"{kind}>{heading.removeprefix(">")}</th>'
        for kind, heading in zip(kinds, table.headings, strict=True)
    )
    body = "\n".join(
        (f'<tr class="{row_classes[at]}">' if row_classes else "<tr>")
        + "".join(f"<td{kind}>{cell}</td>" for kind, cell in zip(kinds, row, strict=True))
        + "</tr>"
        for at, row in enumerate(table.rows)
    )
    parts = f"<thead><tr>{head}</tr></thead>\n<tbody>{body}</tbody>"
    return f'<div class="scroll" tabindex="0"><table>{parts}</table></div>'


def _name(text: str) -> str:
    """Isolate the name, so that one in a right-to-left script does not move its neighbours."""
    return f"<bdi>{line(text)}</bdi>"


def _link(hole: str, anchors: dict[str, str]) -> str:
    return f'<a href="#{anchors[hole]}">{_name(short(hole))}</a>'
