import difflib
import sys
from contextlib import nullcontext
from pathlib import Path

import click

from ..contest.backups import locked
from ..contest.folder import find_contest
from ..contest.judging import SCOREBOARD_SEED, judge_files
from ..contest.locate import entries_of
from ..contest.notes import similar_authors
from ..core.files import display_path, write_whole
from ..core.report.records import json_text
from ..core.text import visible, visible_name
from ..scoreboard import PAGE, as_json, for_terminal, rows_for, scoreboard_files, standings, stored
from .entries import collect, mention_unjudged
from .terminal import print_err, print_out


@click.command("scoreboard")
@click.option("--check", is_flag=True, help="Write nothing; show the difference if it is stale.")
@click.option(
    "--json", "wants_json", is_flag=True, help="Write nothing; print the standings as JSON."
)
@click.option(
    "--html",
    type=click.Path(dir_okay=False, readable=False, path_type=Path),
    metavar="FILE",
    help="Write the contest as one web page, and nothing else.",
)
def command(check: bool, wants_json: bool, html: Path | None) -> None:
    """Rank every entry, and rewrite scoreboard.md."""
    if html and (check or wants_json):
        raise click.UsageError("--html cannot go with --check or --json, which write nothing")
    contest = find_contest().require_started()
    mention_unjudged(contest)
    writes = not (check or wants_json or html)
    with locked(contest) if writes else nullcontext():
        entries = entries_of(contest)
        verdicts = judge_files(entries, SCOREBOARD_SEED, use_cache=not check)
        rows = rows_for(entries, collect(verdicts, len(entries)))
        tables = standings(contest, rows)
        files = scoreboard_files(contest, tables) if check or writes else {}
        stale = {path: data for path, data in files.items() if stored(path) != data}
        if writes:
            contest.write(stale)

    for warning in similar_authors(row.author for row in rows):
        print_err(visible_name(f"Warning: {warning}"))
    if html:
        from ..scoreboard.webpage import webpage

        write_whole({html: webpage(tables, contest.settings.title).encode()})
        print_err(f"Wrote {visible(str(html))}.")
    elif wants_json:
        print_out(json_text(as_json(tables)))
    elif check and stale:
        print_out("\n".join(_difference(path, data) for path, data in stale.items()))
    else:
        print_out(for_terminal(tables))
    page = visible(display_path(contest.root / PAGE))
    if check and stale:
        print_err(f"{page} is stale. Regenerate it with: sudoku-golf scoreboard")
    elif files:
        print_err(f"Wrote {page}." if stale else f"{page} is up to date.")
    if failed := any(table.failed for table in tables):
        print_err(
            f"Not every entry passes. See why with: sudoku-golf check --seed {SCOREBOARD_SEED}"
        )
    sys.exit(1 if failed or (check and stale) else 0)


def _difference(path: Path, fresh: bytes) -> str:
    if path.name != PAGE:
        return f"{path.name} {'differs' if path.exists() else 'is missing'}"
    old, new = (data.decode(errors="replace").split("\n") for data in (stored(path), fresh))
    lines = difflib.unified_diff(old, new, PAGE, f"{PAGE} (regenerated)", lineterm="")
    return "\n".join(map(visible, lines))
