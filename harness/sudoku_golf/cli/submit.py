import os
import shlex
from collections.abc import Iterator
from pathlib import Path

import click

from ..contest import SCOREBOARD_SEED, Contest, Repository, find_contest, locate, read_note
from ..core.files import display_path
from ..core.formats import path_problem, problem_on_windows, read_sealed, short, similar_authors
from ..core.text import listed, plural, visible_name
from ..entering import (
    EntryFailed,
    Exam,
    Plan,
    Submission,
    are_different_golfers,
    is_held_to_claim,
    is_same_text,
    submit,
)
from ..golfing import SECONDS
from ..scoreboard import Row, hole_for_terminal
from .entries import (
    final_newline_note,
    gain,
    hole_option,
    judging,
    mention_unjudged,
    pack_or_refuse,
    refuse,
    warn_of_weak_sandbox,
)
from .terminal import print_err, print_out

_NOT_PACKED = "Packing does not make it shorter, so it goes in as it is."


@click.command("submit")
@click.argument("file", type=click.Path(readable=False))
@click.option("--name", help="The entry's name.  [default: the file's; if sealed, your login]")
@click.option("--author", help="Who wrote it; kept in the entry's note.")
@hole_option
@click.option("--force", is_flag=True, help="Replace an entry that is as short, or is another's.")
@click.option("--pack", is_flag=True, help="Submit the packed form, if that is shorter.")
def submit_command(
    file: str, name: str | None, author: str | None, hole: str | None, force: bool, pack: bool
) -> None:
    """Judge FILE and, if it passes, add it to the contest."""
    contest = find_contest()
    located = locate(file, hole, contest, stay=True)
    mention_unjudged(contest)
    warn_of_weak_sandbox()
    if pack:
        verdict, best = pack_or_refuse(located, SECONDS, "nothing was submitted")
        located = located._replace(content=best.data)
        is_same = best.data == verdict.entry.data
        print_err(_NOT_PACKED if is_same else f"Packed: {gain(verdict, best)}.")
    path = Path(os.path.abspath(file))
    note_beside_file = read_note(path, contest if path.is_relative_to(contest.root) else None)
    submission = Submission(located, note_beside_file, name, author and author.strip(), force)
    try:
        with judging():
            exam, plan = submit(submission)
    except EntryFailed as failure:
        refuse(failure.verdict, located, "nothing was submitted")
    entry, table = located.entry(plan.row.hole), plan.table
    rivals = [row for row in table.ranked + table.failed if row is not plan.row]
    copies = [row for row in rivals if is_same_text(entry, row.entry)]
    print_out(hole_for_terminal(table, around=plan.row) + "\n")
    for line in _confirmation(plan, copies):
        print_out(visible_name(line))
    for warning in _warnings(submission, exam, plan, copies):
        print_err(visible_name(warning))


def _confirmation(plan: Plan, copies: list[Row]) -> Iterator[str]:
    row, table = plan.row, plan.table
    rank = f"rank {table.rank(row)} of {len(table.ranked)}"
    if table.takes_languages:
        name = row.entry.language.name
        rank += f", and {table.language_rank(row)} of {len(table.language_scores[name])} in {name}"
    yield f"Submitted {display_path(plan.target)}: {row.unit.of(row.score)}, {rank}."
    if copies:
        yield f"It has the same text as {listed([copy.name for copy in copies[:5]])}."
    if plan.backups:
        whose = f" by {short(plan.previous.author)}" if plan.previous.author else ""
        places = listed([display_path(path) for path in plan.backups])
        yield f"It replaced a version{whose}, which is kept as {places}"
    if plan.plain_copy:
        yield "It is sealed, so its rank is provisional. Send only that file."
        yield f"Your plain copy is kept as {listed([display_path(it) for it in plan.plain_copy])}"


def _warnings(submission: Submission, exam: Exam, plan: Plan, copies: list[Row]) -> Iterator[str]:
    file, contest = submission.file.path, submission.file.contest
    row, previous, name = plan.row, plan.previous, plan.target.name
    data = submission.file.entry(row.hole).data
    if exam.fresh.warning:
        yield exam.fresh.warning
    if row.entry.language.is_python and (missing := listed(exam.missing_pythons)):
        versions = listed([python.version for python in exam.pythons])
        yield f"It passes on Python {versions}. Not installed, so not tried: {missing}."
    if problem := problem_on_windows(name) or path_problem(row.path):
        yield f"Warning: the name {name} {problem}. `review` refuses it."
    if any(are_different_golfers(copy.author, row.author) for copy in copies):
        yield "Warning: `review` refuses a copy of another golfer's entry."
    old = read_sealed(previous.source) if row.sealed else None
    if old and old.claim <= row.score and is_held_to_claim(old, exam.ranking):
        yield "Warning: once a sealed entry is merged, `review` takes only a smaller claim for it."
    if unjudged := plan.unjudged:
        languages = listed(sorted({it.language.name for it in unjudged}))
        count = plural(len(unjudged), "entry", "entries")
        yield f"The rank leaves out {count} in {languages}, which cannot run here."
    if row.hole.rules.source == "bytes" and data.endswith(b"\n"):
        yield final_newline_note(file, data)
    if previous.author and not submission.claimed_author and previous.source != data:
        yield from _credit_warning(plan, file)
    for path in _exposed(contest, file) if plan.plain_copy else ():
        yield f"Warning: git would pick up {path}, which is not sealed. Move it, or ignore it."
    authors = [it.author for table in plan.tables for it in table.ranked]
    yield from (
        f"Warning: {it}" for it in similar_authors(authors) if f'"{short(row.author)}"' in it
    )
    if submission.is_note_ignored(previous.note):
        yield f"The contest's note was kept; {Path(file).stem}.md was not copied over it."
    if any(table.failed for table in plan.tables):
        replay = f"sudoku-golf check --seed {SCOREBOARD_SEED}"
        yield f"Another entry does not pass. See why with: {replay}"


def _credit_warning(plan: Plan, file: str) -> Iterator[str]:
    owner, again = short(plan.previous.author), ["sudoku-golf", "submit"]
    hole = ["--hole", plan.row.hole.name]
    credited = f"You gave no --author, so this code is now credited to {owner}"
    if plan.backups:
        old = display_path(next(iter(plan.backups)))
        yield f"{credited}, whose entry it replaced."
        yield "If you are someone else, put their entry back, and submit yours under another name:"
        yield "  " + shlex.join([*again, old, *hole, "--name", plan.row.name, "--force"])
    else:
        yield f"{credited}, whose note has the same name."
        yield f"If you are someone else, delete {display_path(plan.target)}, and choose another:"
    yield "  " + shlex.join([*again, file, *hole, "--name", "NEW_NAME", "--author", "YOUR_LOGIN"])


def _exposed(contest: Contest, file: str) -> list[str]:
    """Return those of the plain file and its note that could be committed to the contest."""

    def is_exposed(path: Path) -> bool:
        tracked = Repository(contest.root).would_be_tracked(path)
        return path.is_relative_to(contest.root) if tracked is None else tracked

    paths = [file, str(Path(file).with_suffix(".md"))]
    return [it for it in paths if os.path.isfile(it) and is_exposed(Path(os.path.abspath(it)))]
