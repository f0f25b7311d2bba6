"""Draws the standings as an SVG chart, with a bar for each golfer's best. All share a scale."""

from html import escape
from typing import NamedTuple

from ..contest.notes import author_key
from ..core.text import visible_name
from .golfers import golfers
from .standings import Standings

_WIDTH, _MARGIN, _LINE = 720, 16, 22
_BAR_START, _LONGEST_BAR = 296, 350
_NAME_COLUMNS = 34  # of 13 px monospace, which fit left of the bars
_MOST_BARS, _MOST_HOLES = 10, 4
_OUTLIER = 3  # times its hole's best score

# The chart paints its own background, so its contrast does not depend on the page behind it.
_STYLE = """<style>
text{font:13px ui-monospace,Menlo,Consolas,"DejaVu Sans Mono",monospace;fill:#1f2328}
.hole{font-weight:bold}.card,.cut{fill:#f6f8fa}.bar{fill:#6e8cae}.leader{fill:#1a7f37}
@media(prefers-color-scheme:dark){text{fill:#e6edf3}.card,.cut{fill:#161b22}.leader{fill:#3fb950}}
</style>"""


class _Bar(NamedTuple):
    label: str
    value: int
    leads: bool
    shown: str


class _Group(NamedTuple):
    title: str
    bars: list[_Bar]
    full_scale: int


def chart(tables: list[Standings]) -> str:
    shapes = []
    y = _MARGIN
    for title, bars, full_scale in _groups([table for table in tables if table.ranked]):
        shapes.append(_text(_MARGIN, y, title, "hole"))
        for bar in bars[:_MOST_BARS]:
            y += _LINE
            shapes += _shapes(bar, full_scale, y)
        if rest := len(bars[_MOST_BARS:]):
            y += _LINE
            shapes.append(_text(_BAR_START - 8, y, f"and {rest} more", anchor="end"))
        y += _LINE + _MARGIN
    if any(table.is_provisional for table in tables):
        shapes.append(_text(_MARGIN, y, "Provisional: sealed entries are ranked by their claims."))
        y += _LINE + _MARGIN
    if not shapes:
        shapes.append(_text(_MARGIN, y, "No entry is ranked yet."))
        y += _LINE + _MARGIN
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{_WIDTH}" height="{y}" '
            f'viewBox="0 0 {_WIDTH} {y}" role="img">',
            "<title>The standings</title>",
            _STYLE,
            f'<rect class="card" width="{_WIDTH}" height="{y}" rx="6"/>',
            *shapes,
            "</svg>\n",
        ]
    )


def _groups(tables: list[Standings]) -> list[_Group]:
    """Return a group of bars for each hole, or with many holes, one of golfers or best scores."""
    if len(tables) <= _MOST_HOLES:
        scale = _full_scale([[row.score for row in t.personal_bests[:_MOST_BARS]] for t in tables])
        titles = [f"{_shortened(table.name)}: bytes, fewer is better" for table in tables]
        return [_Group(title, _bars(t), scale) for title, t in zip(titles, tables, strict=True)]
    if len(people := golfers(tables)) > 1:
        bars = [_Bar(_shortened(g.author), g.points, g.rank == 1, g.shown) for g in people]
        return [_Group(f"points over {len(tables)} holes, more is better", bars, people[0].points)]
    bars = [_Bar(_shortened(t.name), t.ranked[0].score, False, str(t.best)) for t in tables]
    scale = _full_scale([[bar.value] for bar in bars[:_MOST_BARS]])
    return [_Group("bytes of the best entry in each hole", bars, scale)]


def _full_scale(groups: list[list[int]]) -> int:
    """Return the value of a full-width bar: the largest score, unless that dwarfs the rest."""
    usual = sorted(
        score for group in groups for score in group if score <= _OUTLIER * max(group[0], 1)
    )
    longest = max((score for group in groups for score in group), default=0)
    # A hole's best score is also an outlier if it is far above all the others.
    return min([longest, *(2 * s for s in usual[-1:]), *(2 * _OUTLIER * s for s in usual[-2:-1])])


def _bars(table: Standings) -> list[_Bar]:
    names_golfers = len({author_key(row.author) for row in table.ranked}) > 1
    half = _NAME_COLUMNS // 2 - 1
    bars = []
    for row in table.personal_bests:
        label = _shortened(row.name)
        if names_golfers and row.author:
            author = _shortened(row.author, max(half, _NAME_COLUMNS - 2 - _columns(label)))
            label = f"{author}: {_shortened(row.name, _NAME_COLUMNS - 2 - _columns(author))}"
        bars.append(_Bar(label, row.score, table.rank(row) == 1, str(row.score)))
    return bars


def _shapes(bar: _Bar, full_scale: int, y: int) -> list[str]:
    length = max(1, _LONGEST_BAR * min(bar.value, full_scale) // max(1, full_scale))
    kind = "leader" if bar.leads else "bar"
    shapes = [
        _text(_BAR_START - 8, y, bar.label, anchor="end"),
        f'<rect class="{kind}" x="{_BAR_START}" y="{y}" width="{length}" height="16"/>',
        _text(_BAR_START + length + 6, y, bar.shown),
    ]
    if bar.value > full_scale:
        ends = (_BAR_START + length - back for back in (26, 16))
        shapes += [f'<rect class="cut" x="{x}" y="{y - 1}" width="5" height="18"/>' for x in ends]
    return shapes


def _text(x: int, top: int, text: str, kind: str = "label", anchor: str = "start") -> str:
    return (
        f'<text class="{kind}" x="{x}" y="{top + 13}" text-anchor="{anchor}">{escape(text)}</text>'
    )


def _shortened(name: str, columns: int = _NAME_COLUMNS) -> str:
    """Return the name cut in the middle to fit, since versions of an entry differ at the end."""
    shown = visible_name(name)
    keep = columns // 2
    while _columns(shown) > columns:
        shown = f"{shown[:keep]}…{shown[-keep:]}"
        keep -= 1
    return shown


def _columns(text: str) -> int:
    """Return a rough width. It avoids Unicode's tables, which differ between Pythons."""
    return sum(1 + (char >= "\u2e80") for char in text)
