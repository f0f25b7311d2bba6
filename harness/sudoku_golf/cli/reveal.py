import sys
from datetime import UTC, datetime
from pathlib import Path

import click

from ..contest.folder import find_contest
from ..contest.keys import read_private_key
from ..core.files import display_path
from ..core.text import listed, plural, visible_name
from ..entering.reveal import Voided, holes_to_reveal, reveal
from .terminal import print_err, print_out


@click.command("reveal")
@click.argument("holes", metavar="[HOLE]...", nargs=-1)
@click.option("--key", required=True, metavar="FILE", type=Path, help="The organiser's key.")
@click.option("--force", is_flag=True, help="Reveal holes that are still open, too.")
def command(holes: tuple[str, ...], key: Path, force: bool) -> None:
    """Open the sealed entries of these holes, or of all that have closed."""
    contest = find_contest().require_started()
    secret = read_private_key(key, contest.settings.seal)
    results = reveal(contest, holes_to_reveal(contest, holes, force, datetime.now(UTC)), secret)
    lines, voids = [], []
    for result in results:
        if isinstance(result, Voided):
            sealed, void = display_path(result.sealed), result.void.name
            voids.append(f"{sealed} is void: {result.reason}. It is now {void}, and ranks nowhere.")
        else:
            kept = listed([display_path(path) for path in result.backups])
            replaced = kept and f". The version that it replaces is kept as {kept}"
            lines.append(f"Opened {display_path(result.entry)}{replaced}")
    if lines:
        print_out("\n".join(map(visible_name, lines)))
    for void in voids:
        print_err(visible_name(void))
    if results:
        opened = plural(len(lines), "entry", "entries")
        print_err(f"Opened {opened}. Run `sudoku-golf scoreboard`, then commit and push.")
    else:
        print_err("There is nothing to reveal: no hole that has closed has a sealed entry.")
    sys.exit(1 if voids else 0)
