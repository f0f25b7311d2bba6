import sys

import click

from ..base.errors import GolfError
from ..base.files import display_path
from ..base.text import clip, plural, text_table, visible
from ..contest.folder import Contest, current_contest, folder_of
from ..contest.scoreboard.files import SEED
from ..model.run import make_case_set
from ..report.hole import describe_hole
from .judging import mention_unjudged
from .options import complete_hole
from .terminal import print_err, print_out


@click.command("holes")
@click.argument("name", required=False, shell_complete=complete_hole)
def command(name: str | None) -> None:
    """List the holes, or give one's statement, rules and an example."""
    contest = current_contest()
    if name is None:
        _list(contest)
        return
    print_out(describe_hole(make_case_set(contest.hole(name), SEED)))
    entries = plural(len(contest.paths(name)), "entry", "entries")
    defined = f" The hole is {display_path(file)}." if (file := contest.hole_file(name)) else ""
    print_out(visible(f"\n{folder_of(name)}/ has {entries}.{defined}", keep="\n"))


def _list(contest: Contest) -> None:
    rows, errors = [], []
    _ = contest.settings  # A fault in them is one error, and not one for each hole.
    for name in contest.hole_names:
        try:
            hole = contest.hole(name)
        except GolfError as error:
            errors.append(f"sudoku-golf: {visible(str(error))}")
            continue
        summary = clip(hole.statement.strip().partition("\n")[0], 90)
        rows.append((visible(name), hole.form, len(contest.paths(name)), visible(summary)))
    print_out(text_table(["Hole", "Form", ">Entries", "Statement"], rows))
    mention_unjudged(contest)
    for message in dict.fromkeys(errors):
        print_err(message)
    sys.exit(2 if errors else 0)
