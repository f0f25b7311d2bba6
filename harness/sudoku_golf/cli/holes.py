import shlex
import sys

import click

from ..base.errors import GolfError
from ..base.files import display_path
from ..base.text import clip, plural, text_table, visible
from ..contest.folder import Contest, find_contest, folder_of
from ..contest.judging import SCOREBOARD_SEED
from ..judge.plan import make_case_set
from ..report.hole import describe_case, describe_hole
from .entries import case_seed_option, cases_option, complete_hole, mention_unjudged, warn_once
from .terminal import has_colour, print_err, print_out


@click.command("holes")
@click.argument("name", required=False, shell_complete=complete_hole)
@click.option("--case", "number", type=int, metavar="N", help="Show this case of NAME whole.")
@case_seed_option
@cases_option
def command(name: str | None, number: int | None, seed: int | None, cases: int | None) -> None:
    """List the holes, or show one: its statement, rules and cases."""
    contest = find_contest()
    if name is None:
        if number is not None:
            raise click.UsageError("--case needs the NAME of a hole")
        _list(contest)
        return
    case_set = make_case_set(contest.hole(name), SCOREBOARD_SEED if seed is None else seed, cases)
    warn_once(case_set.warning)
    if number is not None:
        print_out(describe_case(case_set, case_set.case(number), has_colour()))
        return
    print_out(describe_hole(case_set, has_colour()) + "\n")
    entries = plural(len(contest.paths(name)), "entry", "entries")
    defined = f" The hole is {display_path(file)}." if (file := contest.hole_file(name)) else ""
    print_out(visible(f"{folder_of(name)}/ has {entries}.{defined}"))
    print_out(visible(f"See any case whole with: sudoku-golf holes {shlex.quote(name)} --case N"))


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
        rows.append((visible(name), hole.rules.form, len(contest.paths(name)), visible(summary)))
    print_out(text_table(["Hole", "Form", ">Entries", "Statement"], rows))
    mention_unjudged(contest)
    for message in dict.fromkeys(errors):
        print_err(message)
    sys.exit(2 if errors else 0)
