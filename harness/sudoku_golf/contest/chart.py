"""The standings as an SVG bar chart. It grows downwards, so any number of entries stays legible."""

from html import escape

from ..base.text import visible, width
from .standings import Standings

_WIDTH, _MARGIN, _LINE = 720, 16, 22
_BAR_START, _LONGEST_BAR = 216, 440
_NAME_COLUMNS = 24  # of 13 px monospace, which fit left of the bars

# The chart paints its own background, so its contrast does not depend on the page behind it.
_STYLE = """<style>
text{font:13px ui-monospace,Menlo,Consolas,"DejaVu Sans Mono",monospace;fill:#1f2328}
.hole{font-weight:bold}.card{fill:#f6f8fa}.bar{fill:#6e8cae}.leader{fill:#1a7f37}
@media(prefers-color-scheme:dark){text{fill:#e6edf3}.card{fill:#161b22}.leader{fill:#3fb950}}
</style>"""


def chart(tables: list[Standings]) -> str:
    shapes = []
    y = _MARGIN
    for table in tables:
        if not table.ranked:
            continue
        shapes.append(_text(_MARGIN, y, f"{table.hole.name}: bytes, fewer is better", "hole"))
        for row in table.ranked:
            y += _LINE
            length = max(1, _LONGEST_BAR * row.score // table.ranked[-1].score)
            kind = "leader" if row.score == table.ranked[0].score else "bar"
            shapes += [
                _text(_BAR_START - 8, y, _shortened(row.name), anchor="end"),
                f'<rect class="{kind}" x="{_BAR_START}" y="{y}" width="{length}" height="16"/>',
                _text(_BAR_START + length + 6, y, str(row.score)),
            ]
        y += _LINE + _MARGIN
    if not shapes:
        shapes.append(_text(_MARGIN, y, "No entry is ranked yet."))
        y += _LINE + _MARGIN
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{_WIDTH}" height="{y}" '
            f'viewBox="0 0 {_WIDTH} {y}" role="img">',
            "<title>Bytes of each ranked entry</title>",
            _STYLE,
            f'<rect class="card" width="{_WIDTH}" height="{y}" rx="6"/>',
            *shapes,
            "</svg>\n",
        ]
    )


def _text(x: int, top: int, text: str, kind: str = "label", anchor: str = "start") -> str:
    return (
        f'<text class="{kind}" x="{x}" y="{top + 13}" text-anchor="{anchor}">{escape(text)}</text>'
    )


def _shortened(name: str) -> str:
    """Cut from the middle, as versions of one entry differ at the end."""
    shown = visible(name)
    keep = _NAME_COLUMNS // 2
    while width(shown) > _NAME_COLUMNS:
        shown = f"{shown[:keep]}…{shown[-keep:]}"
        keep -= 1
    return shown
