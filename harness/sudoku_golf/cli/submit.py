import os
from pathlib import Path

import click

from ..base.files import as_shown, write_whole
from ..base.text import plural, visible
from ..contest.folder import find_contest, hole_of
from ..contest.notes import read_note, with_author
from ..contest.page import scoreboard_files
from ..contest.standings import SEED, row_for, rows_for, standings
from ..contest.submission import destination, require_improvement, start_contest
from ..model.entry import Entry
from ..model.run import fresh_seed, make_run, plan
from .judging import hole_option, judged, require_pass
from .terminal import say


@click.command("submit")
@click.argument("file", type=click.Path(readable=False))
@click.option("--name", help="The entry's name in the contest.  [default: the file's]")
@click.option("--author", help="Who wrote it; kept in the entry's note.")
@hole_option
@click.option("--force", is_flag=True, help="Replace an entry even with one that is not shorter.")
def command(file: str, name: str | None, author: str | None, hole: str | None, force: bool) -> None:
    """Judge FILE and, if it passes, add it to the contest."""
    entry, own_hole = Entry.load(file), hole_of(file, hole)
    contest = find_contest() or start_contest()
    target = destination(contest.folder(own_hole), Path(file).stem if name is None else name)

    # The fresh seed is one that the entry cannot have been fitted to. The other ranks it.
    require_pass(entry, make_run(own_hole, fresh_seed()), "nothing was submitted")
    others = [pair for pair in contest.entries() if Path(os.path.abspath(pair[0].path)) != target]
    (_, ranking_run), *other_work = plan([(entry, own_hole), *others], SEED)
    verdict = require_pass(entry, ranking_run, "nothing was submitted")
    if not force:
        require_improvement(entry, target)

    held, brought = read_note(target), read_note(Path(file))
    note, notes_differ = held or brought, held and brought and held != brought
    if author:
        note = with_author(note, target.stem, author)
    row = row_for(verdict, target, note)
    tables = standings([(own_hole, row), *rows_for(judged(other_work))])
    files = {target: entry.data} | ({} if note is None else {target.with_suffix(".md"): note})
    write_whole(files | {contest.root / to: data for to, data in scoreboard_files(tables).items()})

    [table] = [table for table in tables if table.hole is own_hole]
    print(table.for_terminal())
    print(
        f"\nSubmitted {visible(as_shown(target))}: {plural(row.score, 'byte')}, "
        f"rank {table.rank(row)} of {len(table.ranked)}."
    )
    if notes_differ:
        say(f"The contest's note was kept; {visible(Path(file).stem)}.md was not copied over it.")
    if any(table.failed for table in tables):
        say(f"Another entry does not pass. See why with: sudoku-golf check --seed {SEED}")
