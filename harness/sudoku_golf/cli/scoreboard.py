import difflib
import sys
from pathlib import Path

import click

from ..base.files import as_shown, write_whole
from ..base.text import visible
from ..contest.folder import require_contest
from ..contest.page import PAGE, scoreboard_files
from ..contest.standings import SEED, rows_for, standings
from ..model.run import plan
from .judging import judged
from .terminal import say


@click.command("scoreboard")
@click.option("--check", is_flag=True, help="Write nothing; show the difference if it is stale.")
def command(check: bool) -> None:
    """Judge every entry, and rewrite scoreboard.md."""
    contest = require_contest()
    tables = standings(rows_for(judged(plan(contest.entries(), SEED))))
    files = {contest.root / name: data for name, data in scoreboard_files(tables).items()}
    stale = {path: data for path, data in files.items() if _stored(path) != data}
    page = visible(as_shown(contest.root / PAGE))

    if not check:
        write_whole(stale)
    if check and stale:
        for path, data in stale.items():
            print(_difference(path, data))
        say(f"{page} is stale. Regenerate it with: sudoku-golf scoreboard")
    else:
        print("\n\n".join(table.for_terminal() for table in tables) or "There are no entries yet.")
        say(f"Wrote {page}." if stale else f"{page} is up to date.")
    if failed := any(table.failed for table in tables):
        say(f"Not every entry passes. See why with: sudoku-golf check --seed {SEED}")
    sys.exit(1 if failed or (check and stale) else 0)


def _stored(path: Path) -> bytes:
    """The file's content, without the carriage returns that git may add on Windows."""
    return path.read_bytes().replace(b"\r\n", b"\n") if path.is_file() else b""


def _difference(path: Path, fresh: bytes) -> str:
    if path.name != PAGE:
        return f"{path.name} {'differs' if path.exists() else 'is missing'}"
    old, new = (data.decode(errors="replace").split("\n") for data in (_stored(path), fresh))
    lines = difflib.unified_diff(old, new, PAGE, f"{PAGE} (regenerated)", lineterm="")
    return "\n".join(map(visible, lines))
