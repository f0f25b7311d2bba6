import os
import shlex
from collections.abc import Iterator
from pathlib import Path

import click

from ..contest.folder import Contest, find_contest
from ..contest.judging import SCOREBOARD_SEED
from ..contest.locate import EntryFile, locate
from ..contest.names import path_problem, problem_on_windows, short
from ..contest.notes import similar_authors
from ..core.files import display_path
from ..core.text import listed, plural, visible_name
from ..entering.admission import EntryFailed, are_different_golfers
from ..entering.submit import Receipt, Submission
from ..golfing.packing import SECONDS
from ..scoreboard.terminal import hole_for_terminal
from .entries import (
    final_newline_note,
    hole_option,
    mention_unjudged,
    pack_or_refuse,
    refuse,
    warn_of_weak_sandbox,
)
from .terminal import print_err, print_out, spinner

_NOT_PACKED = "Packing does not make it shorter, so it goes in as it is."


@click.command("submit")
@click.argument("file", type=click.Path(readable=False))
@click.option("--name", help="The entry's name.  [default: the file's; if sealed, your login]")
@click.option("--author", help="Who wrote it; kept in the entry's note.")
@hole_option
@click.option("--force", is_flag=True, help="Replace an entry that is as short, or is another's.")
@click.option("--pack", is_flag=True, help="Submit the packed form, if that is shorter.")
def command(
    file: str, name: str | None, author: str | None, hole: str | None, force: bool, pack: bool
) -> None:
    """Judge FILE and, if it passes, add it to the contest."""
    contest = find_contest()
    located = locate(file, hole, contest, stay=True)
    mention_unjudged(contest)
    warn_of_weak_sandbox()
    if pack:
        entry, best = pack_or_refuse(located, SECONDS, "nothing was submitted")
        located = located._replace(content=best.data)
        print_err(
            f"Packed: {entry.score} → {best.score} bytes." if best is not entry else _NOT_PACKED
        )
    try:
        with spinner("Judging"):
            receipt = Submission(located, name, author and author.strip(), force).carry_out()
    except EntryFailed as failure:
        refuse(failure.verdict, located, "nothing was submitted")
    _confirm(receipt)
    for warning in _warnings(receipt, located):
        print_err(visible_name(warning))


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
    if receipt.plain_copy:
        places = listed([display_path(path) for path in receipt.plain_copy])
        lines.append("It is sealed, so its rank is provisional. Send only that file.")
        lines.append(f"Your plain copy is kept as {places}")
    print_out("\n".join([hole_for_terminal(table), "", *map(visible_name, lines)]))


def _warnings(receipt: Receipt, submitted: EntryFile) -> Iterator[str]:
    file, contest = submitted.path, submitted.contest
    row, exam, name = receipt.row, receipt.exam, receipt.target.name
    data = submitted.entry(row.hole).data
    if exam.fresh.warning:
        yield exam.fresh.warning
    if row.entry.language.is_python and (missing := listed(exam.missing_pythons)):
        versions = listed([python.version for python in exam.pythons])
        yield f"It passes on Python {versions}. Not installed, so not tried: {missing}."
    if problem := problem_on_windows(name) or path_problem(row.path):
        yield f"Warning: the name {name} {problem}. `review` refuses it."
    if any(are_different_golfers(copy.author, row.author) for copy in receipt.copies):
        yield "Warning: `review` refuses a copy of another golfer's entry."
    if receipt.is_claim_no_less:
        yield "Warning: once a sealed entry is merged, `review` takes only a smaller claim for it."
    if unjudged := receipt.unjudged:
        languages = listed(sorted({it.language.name for it in unjudged}))
        count = plural(len(unjudged), "entry", "entries")
        yield f"The rank leaves out {count} in {languages}, which cannot run here."
    if row.hole.rules.source == "bytes" and data.endswith(b"\n"):
        yield final_newline_note(file, data)
    if receipt.is_credit_inherited:
        yield from _credit_warning(receipt, file)
    for path in _exposed(contest, file) if receipt.plain_copy else ():
        yield f"Warning: git would pick up {path}, which is not sealed. Move it, or ignore it."
    authors = [it.author for table in receipt.tables for it in table.ranked]
    yield from (
        f"Warning: {it}" for it in similar_authors(authors) if f'"{short(row.author)}"' in it
    )
    if receipt.left_note:
        yield f"The contest's note was kept; {Path(file).stem}.md was not copied over it."
    if any(table.failed for table in receipt.tables):
        replay = f"sudoku-golf check --seed {SCOREBOARD_SEED}"
        yield f"Another entry does not pass. See why with: {replay}"


def _credit_warning(receipt: Receipt, file: str) -> Iterator[str]:
    owner, submit = short(receipt.replaced_author), ["sudoku-golf", "submit"]
    hole = ["--hole", receipt.row.hole.name]
    credited = f"You gave no --author, so this code is now credited to {owner}"
    if receipt.backups:
        old = display_path(receipt.backups[0])
        yield f"{credited}, whose entry it replaced."
        yield "If you are someone else, put their entry back, and submit yours under another name:"
        yield "  " + shlex.join([*submit, old, *hole, "--name", receipt.row.name, "--force"])
    else:
        yield f"{credited}, whose note has the same name."
        yield f"If you are someone else, delete {display_path(receipt.target)}, and choose another:"
    yield "  " + shlex.join([*submit, file, *hole, "--name", "NEW_NAME", "--author", "YOUR_LOGIN"])


def _exposed(contest: Contest, file: str) -> list[str]:
    """Return those of the plain file and its note that could be committed to the contest."""
    from ..contest.git import Repository

    def is_exposed(path: Path) -> bool:
        tracked = Repository(contest.root).would_be_tracked(path)
        return path.is_relative_to(contest.root) if tracked is None else tracked

    paths = [file, str(Path(file).with_suffix(".md"))]
    return [it for it in paths if os.path.isfile(it) and is_exposed(Path(os.path.abspath(it)))]
