import shlex

import click

from ..base.files import display_path
from ..base.text import visible
from ..contest.holes.new import add_hole
from ..contest.submit import contest_to_enter
from ..model.rules import FORMS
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
    hole, entry = (visible(display_path(path)) for path in add_hole(contest_to_enter(), name, form))
    print_out(f"Wrote {hole}\nWrote {entry}")
    print_err(
        f"Put your own problem in both, and then run: sudoku-golf check --hole {shlex.quote(name)}"
    )
