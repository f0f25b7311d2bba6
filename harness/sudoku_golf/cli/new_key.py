import os
from pathlib import Path

import click

from ..contest.folder import find_contest
from ..contest.keys import new_key
from ..core.errors import GolfError
from ..core.text import visible
from .terminal import print_err, print_out


@click.command("new-key")
@click.argument("path", metavar="FILE", type=Path)
def command(path: Path) -> None:
    """Write the organiser's private key, and print the line that seals a contest."""
    contest, real = find_contest(), Path(os.path.realpath(path))
    is_in_this = contest.is_started and real.is_relative_to(os.path.realpath(contest.root))
    if is_in_this or (find_contest(real.parent).root / "golf.toml").exists():
        raise GolfError(
            f"{path} is inside a contest, where it could be committed; "
            "choose a place outside, such as ~/contest.key"
        )
    print_out(f'seal = "{new_key(path)}"')
    print_err(visible(f"Wrote {path}. Put the line above in golf.toml, before any [table]."))
    print_err("Keep the key secret, and keep a copy: without it, the entries cannot be opened.")
