import os
import shlex
import sys
from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime
from pathlib import Path

import click

from ..contest import (
    SCOREBOARD_SEED,
    Contest,
    EntryFile,
    Repository,
    find_contest,
    locate,
    read_named,
    read_note,
)
from ..core.errors import GolfError
from ..core.files import display_path
from ..core.formats import (
    TICKET_LIMIT,
    Ticket,
    has_login,
    mentions_ticket,
    read_ticket,
    short,
    similar_authors,
    write_ticket,
)
from ..core.text import listed, plural, visible_name
from ..entering import (
    EntryFailed,
    Exam,
    Plan,
    Submission,
    is_same_text,
    make_ticket,
    submission_from,
    submit,
)
from ..golfing import SECONDS
from ..scoreboard import Row, hole_for_terminal
from .entries import (
    at_option,
    by_option,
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
@click.option(
    "--name", help="The entry's name.  [default: the file's; sealed or in a ticket, your login]"
)
@click.option("--author", help="Who wrote it; kept in the entry's note.")
@hole_option
@click.option("--force", is_flag=True, help="Replace an entry that is as short, or is another's.")
@click.option("--pack", is_flag=True, help="Submit the packed form, if that is shorter.")
@click.option("--ticket", "wants_ticket", is_flag=True, help="Store nothing; print its ticket.")
@by_option
@at_option
def submit_command(
    file: str,
    name: str | None,
    author: str | None,
    hole: str | None,
    force: bool,
    pack: bool,
    wants_ticket: bool,
    login: str | None,
    at: datetime,
) -> None:
    """Judge FILE and, if it passes, add it to the contest.

    FILE is an entry, or any text with a ticket in it. With -, a ticket is read from standard input.
    """
    contest = find_contest()
    data = sys.stdin.buffer.read(TICKET_LIMIT + 1) if file == "-" else read_named(file)
    if file == "-" or (not contest.settings.language_of(file) and mentions_ticket(data)):
        if author or wants_ticket:
            raise click.UsageError("a ticket has its author, and is not made into another")
        submission = _from_ticket(read_ticket(data), contest, hole, name, pack)
    else:
        located = locate(file, hole, contest, stay=True, content=data)
        path = Path(os.path.abspath(file))
        note = read_note(path, contest if path.is_relative_to(contest.root) else None)
        submission = Submission(located, note, name, author and author.strip(), force)
    mention_unjudged(contest)
    warn_of_weak_sandbox()
    located = _packed(submission.file) if pack else submission.file
    submission = replace(submission, file=located, force=force, sender=login)
    try:
        if wants_ticket:
            _print_ticket(replace(submission, is_ticket=True), at)
        else:
            _store(submission, at)
    except EntryFailed as failure:
        refuse(failure.verdict, located, "nothing was submitted")


def _from_ticket(
    ticket: Ticket, contest: Contest, hole: str | None, name: str | None, pack: bool
) -> Submission:
    if hole not in (None, ticket.hole):
        raise GolfError(f"the ticket is for the {ticket.hole} hole, not for {hole}")
    if ticket.seal and (pack or name not in (None, ticket.name)):
        raise GolfError("a sealed ticket can be neither renamed nor packed")
    return submission_from(ticket._replace(name=name or ticket.name), contest)


def _packed(file: EntryFile) -> EntryFile:
    verdict, best = pack_or_refuse(file, SECONDS, "nothing was submitted")
    print_err(_NOT_PACKED if best.data == verdict.entry.data else f"Packed: {gain(verdict, best)}.")
    return file._replace(content=best.data)


def _print_ticket(submission: Submission, at: datetime) -> None:
    with judging():
        exam, ticket = make_ticket(submission, at)
    print_out(write_ticket(ticket))
    hole = exam.ranking.hole
    score = hole.unit.of(submission.file.score(hole))
    reader = "Only the organiser" if ticket.seal else "Anyone who sees it"
    print_err(f"It passes, with {score}. {reader} can read the source.")
    print_err("Paste the ticket into a new issue of the contest, or send it to the organiser.")
    for warning in _general_warnings(submission, exam):
        print_err(visible_name(warning))


def _store(submission: Submission, at: datetime) -> None:
    with judging():
        exam, plan = submit(submission, at)
    entry, table = submission.file.entry(plan.row.hole), plan.table
    rivals = [row for row in table.ranked + table.failed if row is not plan.row]
    copies = [row for row in rivals if is_same_text(entry, row.entry)]
    print_out(hole_for_terminal(table, around=plan.row) + "\n")
    for line in _confirmation(plan, copies):
        print_out(visible_name(line))
    for warning in (*_general_warnings(submission, exam), *_warnings(submission, plan)):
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
    if row.sealed and not plan.plain_copy:
        yield "It is sealed, so its rank is provisional. It is judged when it is revealed."
    if plan.plain_copy:
        yield "It is sealed, so its rank is provisional. Send only that file."
        yield f"Your plain copy is kept as {listed([display_path(it) for it in plan.plain_copy])}"


def _general_warnings(submission: Submission, exam: Exam) -> Iterator[str]:
    """Yield the warnings that hold for an entry whether it is stored or becomes a ticket."""
    file, author = submission.file, submission.claimed_author
    if exam.fresh.warning:
        yield exam.fresh.warning
    if file.language.is_python and not file.sealed and (missing := listed(exam.missing_pythons)):
        versions = listed([python.version for python in exam.pythons])
        yield f"It passes on Python {versions}. Not installed, so not tried: {missing}."
    if file.sealed and file.sealed.cases != exam.ranking.digest:
        yield "Warning: the hole may have changed since this ticket was made. Check the entry."
    if author and not has_login(author) and any(file.contest.root.glob(".github/workflows/*.y*ml")):
        yield (
            f'Warning: the author "{short(author)}" has no GitHub login, so `review` would refuse '
            'the entry. Give it as --author "Your Name (@your-login)".'
        )


def _warnings(submission: Submission, plan: Plan) -> Iterator[str]:
    file, contest = submission.file.path, submission.file.contest
    row, previous = plan.row, plan.previous
    data = submission.file.entry(row.hole).data
    yield from (f"Warning: {objection}." for objection in plan.objections)
    if unjudged := plan.unjudged:
        languages = listed(sorted({it.language.name for it in unjudged}))
        count = plural(len(unjudged), "entry", "entries")
        yield f"The rank leaves out {count} in {languages}, which cannot run here."
    if row.hole.rules.source == "bytes" and not submission.file.sealed and data.endswith(b"\n"):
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
