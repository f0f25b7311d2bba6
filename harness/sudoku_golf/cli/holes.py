import shlex
import sys

import click

from ..contest.folder import Contest, find_contest, folder_of
from ..contest.judging import SCOREBOARD_SEED
from ..contest.locate import entries_of
from ..core.errors import GolfError
from ..core.files import display_path
from ..core.judge.plan import make_case_set
from ..core.report.hole import describe_case, describe_hole
from ..core.text import clip, listed, plural, text_table, visible_name
from ..scoreboard import leading_rows, standings
from ..scoreboard.tables import PROVISIONAL, hole_table
from .entries import (
    case_seed_option,
    cases_option,
    complete_hole,
    mention_unjudged,
    warn_of_weak_sandbox,
    warn_once,
)
from .terminal import has_colour, print_err, print_out


@click.command("holes")
@click.argument("name", required=False, shell_complete=complete_hole)
@click.option("--case", "number", type=int, metavar="N", help="Show this case of NAME whole.")
@case_seed_option
@cases_option
def command(name: str | None, number: int | None, seed: int | None, cases: int | None) -> None:
    """List the holes and their best scores, or show one: its statement, rules and cases."""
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
    print_out(visible_name(f"{folder_of(name)}/ has {entries}.{defined}"))
    if (names := [it.name for it in contest.settings.languages]) != ["python"]:
        print_out(f"The contest takes {listed(names)}.")
    print_out(
        visible_name(f"See any case whole with: sudoku-golf holes {shlex.quote(name)} --case N")
    )


def _list(contest: Contest) -> None:
    holes, leaders, errors = [], [], []
    for name in contest.hole_names:
        try:
            holes.append(hole := contest.hole(name))  # Without an interpreter, it is still listed.
            if files := entries_of(contest, [name]):
                warn_of_weak_sandbox()
                leaders += leading_rows(files, make_case_set(hole, SCOREBOARD_SEED))
        except GolfError as error:
            errors.append(f"sudoku-golf: {visible_name(str(error))}")
    tables = standings(contest, leaders, holes)
    counts = [len(contest.paths(table.hole.name)) for table in tables]
    forms = [table.hole.rules.form for table in tables]
    summaries = [clip(table.hole.statement.strip().partition("\n")[0], 90) for table in tables]
    scores = hole_table(tables, visible_name)
    names = [*(visible_name(table.hole.name) for table in tables), "Total"]  # whole, to be typed
    columns = names, [*forms, ""], [*counts, sum(counts)], scores.rows, [*summaries, ""]
    rows = [
        (name, form, count, *cells[1:], visible_name(summary))
        for name, form, count, cells, summary in zip(*columns, strict=True)
    ]
    print_out(text_table(["Hole", "Form", ">Entries", *scores.headings[1:], "Statement"], rows))
    if any(table.is_provisional for table in tables):
        print_out(f"\n{PROVISIONAL}")
    mention_unjudged(contest)
    for message in dict.fromkeys(errors):
        print_err(message)
    sys.exit(2 if errors else 0)
