import shlex

import click

from ..contest.folder import find_contest
from ..core.files import display_path
from ..core.model.hole import FORMS
from ..core.report.hole import FIXED
from ..core.text import visible
from ..scoreboard import require_no_foreign_page
from ..starter.new_hole import add_hole
from .terminal import print_err, print_out


@click.command("new-hole")
@click.argument("name")
@click.option(
    "--form",
    type=click.Choice(FORMS),
    default="def",
    show_default=True,
    help="What an entry is: a def, any callable, or a program that reads stdin or argv.",
)
def command(name: str, form: str) -> None:
    """Write a hole that works as it stands, and a first entry to beat."""
    name = name.removesuffix(".py")
    contest = find_contest()
    require_no_foreign_page(contest)
    for path in add_hole(contest, name, form):
        print_out(f"Wrote {visible(display_path(path))}")
    check = f"sudoku-golf check --hole {shlex.quote(name)}"
    print_err(f"Put your own problem in both, and then run: {check}")
    if not any(language.is_python for language in contest.settings.languages):
        print_err("This contest takes no Python, so rewrite first.py in one of its languages.")
    print_err(f"Keep a `generate` if you can. Without one the hole has {FIXED}.")
