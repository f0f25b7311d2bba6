from collections.abc import Iterator
from pathlib import Path

import click

from ..base.files import display_path
from ..base.text import listed, plural, visible
from ..contest.admission import EntryFailed, are_different_golfers
from ..contest.folder import find_contest
from ..contest.judging import SCOREBOARD_SEED
from ..contest.locate import locate
from ..contest.names import problem_on_windows, short
from ..contest.scoreboard.terminal import hole_for_terminal
from ..contest.submit import Receipt, Submission
from .entries import final_newline_note, hole_option, mention_unjudged, refuse, warn_of_weak_sandbox
from .terminal import print_err, print_out, spinner


@click.command("submit")
@click.argument("file", type=click.Path(readable=False))
@click.option("--name", help="The entry's name in the contest.  [default: the file's]")
@click.option("--author", help="Who wrote it; kept in the entry's note.")
@hole_option
@click.option("--force", is_flag=True, help="Replace an entry that is as short, or is another's.")
def command(file: str, name: str | None, author: str | None, hole: str | None, force: bool) -> None:
    """Judge FILE and, if it passes, add it to the contest."""
    contest = find_contest()
    located = locate(file, hole, contest, stay=True)
    name = Path(file).stem if name is None else name
    mention_unjudged(contest)
    warn_of_weak_sandbox()
    try:
        with spinner("Judging"):
            receipt = Submission(located, name, author and author.strip(), force).carry_out()
    except EntryFailed as failure:
        refuse(failure.verdict, located, "nothing was submitted")
    _confirm(receipt)
    for warning in _warnings(receipt, file):
        print_err(visible(warning))


def _confirm(receipt: Receipt) -> None:
    row = receipt.row
    [table] = [table for table in receipt.tables if table.hole.name == row.hole.name]
    rank = f"rank {table.rank(row)} of {len(table.ranked)}"
    lines = [f"Submitted {display_path(receipt.target)}: {plural(row.score, 'byte')}, {rank}."]
    if copies := receipt.copies:
        lines.append(f"It has the same text as {listed([copy.name for copy in copies[:5]])}.")
    if receipt.backups:
        whose = f" by {short(receipt.replaced_author)}" if receipt.replaced_author else ""
        places = listed([display_path(path) for path in receipt.backups])
        lines.append(f"It replaced a version{whose}, which is kept as {places}")
    print_out("\n".join([hole_for_terminal(table), "", *map(visible, lines)]))


def _warnings(receipt: Receipt, file: str) -> Iterator[str]:
    row, exam, name = receipt.row, receipt.exam, receipt.target.name
    if exam.fresh.warning:
        yield exam.fresh.warning
    if missing := listed(exam.missing_pythons):
        versions = listed([python.version for python in exam.pythons])
        yield f"It passes on Python {versions}. Not installed, so not tried: {missing}."
    if problem := problem_on_windows(name):
        yield f"Warning: the name {name} {problem}. `review` refuses it."
    if any(are_different_golfers(copy.author, row.author) for copy in receipt.copies):
        yield "Warning: `review` refuses a copy of another golfer's entry."
    if row.hole.rules.source == "bytes" and row.entry.data.endswith(b"\n"):
        yield final_newline_note(file, row.entry.data)
    if receipt.left_note:
        yield f"The contest's note was kept; {Path(file).stem}.md was not copied over it."
    if any(table.failed for table in receipt.tables):
        replay = f"sudoku-golf check --seed {SCOREBOARD_SEED}"
        yield f"Another entry does not pass. See why with: {replay}"
