"""The standings as a page: scoreboard.md and its chart."""

import os
import re
from urllib.parse import quote

import tabulate

from ..base.text import markdown, visible_lines
from ..sudoku import Hole
from .chart import chart
from .standings import Row, Standings

PAGE, CHART = "scoreboard.md", "scoreboard.svg"

# tabulate pads wide characters differently if wcwidth happens to be installed.
tabulate.WIDE_CHARS_MODE = False


def scoreboard_files(tables: list[Standings]) -> dict[str, bytes]:
    blocks = [
        "# Scoreboard",
        f"![Bar chart of the entries' bytes]({CHART})",
        "Scores are UTF-8 bytes, signature included. "
        "`sudoku-golf scoreboard` writes this page; do not edit it.",
    ]
    for table in tables:
        blocks += _section(table)
    if not tables:
        blocks.append("There are no entries yet.")
    return {PAGE: "\n\n".join(blocks).encode() + b"\n", CHART: chart(tables).encode()}


def _section(table: Standings) -> list[str]:
    blocks = [f"## The {table.hole.name} hole"]
    if table.ranked:
        blocks.append(table.table("pipe", lambda row: _links(table.hole, row), markdown))
        blocks += _source(table.ranked[0])
    if table.failed:
        items = [
            f"- {_links(table.hole, row)}: {markdown(row.failure or '')}" for row in table.failed
        ]
        blocks += ["### Not ranked", "\n".join(items)]
    return blocks


def _links(hole: Hole, row: Row) -> str:
    target = f"{hole.folder}/{quote(os.fsencode(row.name))}"
    note = f" ([note]({target}.md))" if row.has_note else ""
    return f"[{markdown(row.name)}]({target}.py){note}"


def _source(leader: Row) -> list[str]:
    shown = "\n".join(visible_lines(leader.source))
    # A fence ends only at a run of backticks as long as its own.
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", shown))])
    caption = f"The leader, {markdown(leader.name)}"
    if shown != leader.source:
        caption += ", with a sign such as ␛ for each invisible character (copy from the file)"
    return [f"{caption}:", f"{fence}python\n{shown}\n{fence}"]
