"""The scoreboard: verdicts become rows, rows become standings, and standings become files.

standings  who ranks where in each hole
golfers    the points, and who ranks where overall
tables     the columns and cells of every table, for all the formats
markdown   scoreboard.md
chart      scoreboard.svg
webpage    the page that `--html` writes
markup     fills in the templates/ of those three, and escapes users' text
terminal   what the commands print, and the JSON
"""

import os
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from ..contest.folder import ENTRIES, Contest
from ..contest.names import SEALED, as_utf8
from ..contest.notes import author_of, read_note
from ..contest.sealing import read_sealed
from ..core.errors import GolfError
from ..core.files import display_path, read_file
from ..core.model.verdict import Verdict
from .chart import chart
from .markdown import CHART, PAGE, RULES_PAGE, Links, page
from .standings import Row, Standings, scheduled


def row_for(verdict: Verdict, path: Path, note: bytes | None) -> Row:
    """A sealed file names its own author, and has no note that anyone can read."""
    author = author_of(note)
    if path.name.endswith(SEALED):
        sealed = read_sealed(verdict.entry.data)
        author, note = sealed.author if sealed else "", None
    return Row(verdict.hole, as_utf8(path.name), verdict.entry, author, note, verdict.fault)


def rows_for(contest: Contest, verdicts: Iterable[Verdict]) -> list[Row]:
    contains = cache(contest.contains)  # It is slow, and a folder holds many notes.
    rows = []
    for verdict in verdicts:
        path = Path(verdict.entry.path)
        is_inside = contains(path.parent) and not os.path.islink(path.with_suffix(".md"))
        rows.append(row_for(verdict, path, read_note(path, None if is_inside else contest)))
    return rows


def whole_contest(contest: Contest, tables: list[Standings]) -> list[Standings]:
    """Add the holes that have a deadline or a par but no entry, and put all in order of closing."""
    settings, known = contest.settings, {table.hole.name: table for table in tables}
    every = [
        known.get(name) or Standings(contest.hole(name), [], [])
        for name in contest.hole_names
        if name in known or name in settings.closes or name in settings.par
    ]
    return scheduled(every, settings)


def scoreboard_files(contest: Contest, tables: list[Standings]) -> dict[Path, bytes]:
    tables = whole_contest(contest, tables)
    files = {table.hole.name: contest.hole_file(table.hole.name) for table in tables}
    links = Links(
        hole_files={name: as_utf8(path.name) for name, path in files.items() if path},
        has_rules_page=(contest.root / RULES_PAGE).is_file(),
    )
    made = {PAGE: page(tables, contest.settings.title, links), CHART: chart(tables)}
    return {_safe_place(contest, name): text.encode() for name, text in made.items()}


def _safe_place(contest: Contest, name: str) -> Path:
    path = contest.guarded(contest.root / name)
    real = Path(os.path.realpath(path))
    if real.suffix != path.suffix or real.is_relative_to(os.path.realpath(contest.root / ENTRIES)):
        raise GolfError(f"{display_path(path)} is a link to another kind of file; remove it")
    return path


def stored(path: Path) -> bytes:
    """Read a scoreboard file, without the carriage returns that git may add on Windows."""
    return read_file(path).replace(b"\r\n", b"\n") if path.is_file() else b""


def require_no_foreign_page(contest: Contest) -> None:
    """Refuse to start a contest in a folder where it would overwrite someone's own file."""
    in_the_way = [name for name in (PAGE, CHART) if os.path.lexists(contest.root / name)]
    # The order matters, since another submit may be starting the contest just now.
    if in_the_way and not contest.is_started:
        raise GolfError(f"a new contest here would overwrite {in_the_way[0]}; move that file first")
