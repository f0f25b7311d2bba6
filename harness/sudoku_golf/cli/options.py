"""The arguments that several commands take."""

import click

from ..contest.folder import current_contest

entry_argument = click.argument("path", metavar="ENTRY", type=click.Path(readable=False))


def complete_hole(ctx: click.Context, param: click.Parameter, start: str) -> list[str]:
    return [name for name in current_contest().hole_names if name.startswith(start)]


hole_option = click.option(
    "--hole",
    metavar="NAME",
    shell_complete=complete_hole,
    help="The entry's hole.  [default: its folder's in the contest, else default_hole, else draw]",
)
