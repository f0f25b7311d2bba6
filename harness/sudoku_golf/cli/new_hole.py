import shlex

import click

from ..base.files import as_shown
from ..base.text import visible
from ..contest.holes.new import add_hole
from ..contest.submit import contest_to_enter
from ..model.rules import FORMS
from .terminal import say, tell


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
    hole, entry = (visible(as_shown(path)) for path in add_hole(contest_to_enter(), name, form))
    tell(f"Wrote {hole}\nWrote {entry}")
    say(f"Put your own problem in both, and then run: sudoku-golf check --hole {shlex.quote(name)}")
