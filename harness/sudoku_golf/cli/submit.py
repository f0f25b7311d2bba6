from collections.abc import Sequence
from pathlib import Path

import click

from ..base.files import display_path
from ..base.text import listed, plural, visible
from ..contest.locate import Placed, contest_pythons, place, trial_of, trials
from ..contest.names import problem_on_windows
from ..contest.scoreboard.files import SEED
from ..contest.scoreboard.terminal import hole_for_terminal, short
from ..contest.submit import Receipt, Submission, contest_to_enter
from ..judge.cache import judge_cached
from ..model.run import fresh_seed
from ..model.verdict import Verdict
from .judging import gathered, mention_fixed, mention_unjudged, require_pass
from .options import hole_option
from .terminal import print_err, print_out


@click.command("submit")
@click.argument("file", type=click.Path(readable=False))
@click.option("--name", help="The entry's name in the contest.  [default: the file's]")
@click.option("--author", help="Who wrote it; kept in the entry's note.")
@hole_option
@click.option("--force", is_flag=True, help="Replace an entry that is as short, or is another's.")
def command(file: str, name: str | None, author: str | None, hole: str | None, force: bool) -> None:
    """Judge FILE and, if it passes, add it to the contest."""
    contest, author = contest_to_enter(), author and author.strip()
    placed = place(file, hole, contest)
    submission = Submission(placed, Path(file).stem if name is None else name, author, force)
    target, refusal = submission.target, "nothing was submitted"

    mention_unjudged(contest)

    # The fresh seed is one that the entry cannot have been fitted to. The other ranks it.
    fresh = trial_of(placed, fresh_seed())
    require_pass([fresh], contest, refusal)
    pythons, missing = contest_pythons(contest)
    others = [fresh._replace(python=python) for python in pythons[1:]]
    verdict, *_ = require_pass([trial_of(placed, SEED), *others], contest, refusal)
    receipt = submission.carry_out(verdict, _judge_the_rest)

    _confirm(receipt, target)
    if missing:
        versions = listed([python.version for python in pythons])
        print_err(
            f"It passes on Python {versions}. Not installed, so not tried: {listed(missing)}."
        )
    if problem := problem_on_windows(target.name):
        print_err(f"Warning: the name {visible(target.name)} {problem}. `review` refuses it.")
    if receipt.left_note:
        print_err(
            f"The contest's note was kept; {visible(Path(file).stem)}.md was not copied over it."
        )
    mention_fixed([verdict])
    if any(table.failed for table in receipt.tables):
        print_err(f"Another entry does not pass. See why with: sudoku-golf check --seed {SEED}")


def _judge_the_rest(entries: Sequence[Placed]) -> list[Verdict]:
    return gathered(judge_cached(trials(entries, SEED)), len(entries))


def _confirm(receipt: Receipt, target: Path) -> None:
    row = receipt.row
    [table] = [table for table in receipt.tables if table.hole.name == row.hole.name]
    rank = f"rank {table.rank(row)} of {len(table.ranked)}"
    lines = [f"Submitted {display_path(target)}: {plural(row.score, 'byte')}, {rank}."]
    if twins := table.twins(row):
        lines.append(f"It has the same text as {listed([twin.name for twin in twins[:5]])}.")
    if receipt.kept:
        whose = f" by {short(receipt.replaced_author)}" if receipt.replaced_author else ""
        places = listed([display_path(path) for path in receipt.kept])
        lines.append(f"It replaced a version{whose}, which is kept as {places}")
    print_out("\n".join([hole_for_terminal(table), "", *map(visible, lines)]))
