import sys
from collections.abc import Iterator
from datetime import UTC, datetime
from itertools import groupby
from pathlib import Path

import click

from ..contest import Contest, find_contest, read_private_key
from ..core.errors import GolfError
from ..core.files import display_path
from ..core.report import Style, report
from ..core.text import listed, plural, visible_name
from ..entering import (
    Opened,
    Voided,
    holes_to_reveal,
    judge_opened,
    keep_failing_input,
    reveal,
    skipped_files,
)
from .entries import judging, warn_of_weak_sandbox
from .terminal import print_err, print_out


@click.command("reveal")
@click.argument("holes", metavar="[HOLE]...", nargs=-1)
@click.option("--key", required=True, metavar="FILE", type=Path, help="The organiser's key.")
@click.option("--force", is_flag=True, help="Reveal holes that are still open, too.")
def reveal_command(holes: tuple[str, ...], key: Path, force: bool) -> None:
    """Open the sealed entries of these holes, or of all that have closed, and judge them."""
    contest = find_contest().require_started()
    secret = read_private_key(key, contest.settings.seal)
    results = reveal(contest, holes_to_reveal(contest, holes, force, datetime.now(UTC)), secret)
    opened = [result for result in results if isinstance(result, Opened)]
    voids = [result for result in results if isinstance(result, Voided)]
    for result in opened:
        kept = listed([display_path(path) for path in result.backups])
        replaced = kept and f". The version that it replaces is kept as {kept}"
        print_out(visible_name(f"Opened {display_path(result.entry)}{replaced}"))
    for sealed, _, void, reason in voids:
        sentence = f"{display_path(sealed)} is void: {reason}."
        print_err(visible_name(f"{sentence} It is now {void.name}, and ranks nowhere."))
    for path, reason in skipped_files(contest):
        print_err(visible_name(f"{display_path(path)} stays sealed: {reason}."))
    ruled_out = contest.settings.why_disqualified
    ranking = [it for it in opened if not ruled_out(it.hole, it.entry.name)]
    for hole, group in groupby(ranking, key=lambda result: result.hole):
        warn_of_weak_sandbox()
        for message in _judged(contest, hole, [result.entry for result in group]):
            print_err(message)
    if results:
        count = plural(len(opened), "entry", "entries")
        print_err(f"Opened {count}. Run `sudoku-golf scoreboard`, then commit and push.")
    else:
        print_err("There is nothing to reveal: no hole that has closed has a sealed entry.")
    sys.exit(1 if any(not ruled_out(it.hole, it.sealed.name) for it in voids) else 0)


def _judged(contest: Contest, hole: str, paths: list[Path]) -> Iterator[str]:
    """Judge these entries, and yield what there is to say about each that does not pass."""
    with judging():
        verdicts = judge_opened(contest, hole, paths)
    for path, verdict in zip(paths, verdicts, strict=True):
        if isinstance(verdict, GolfError):
            yield visible_name(f"{display_path(path)} is open, but could not be judged: {verdict}")
        elif not verdict.passed:
            yield f"\n{report(verdict, Style(hole, brief=True))}"
            try:
                yield visible_name(keep_failing_input(contest, verdict) or "") + "\n"
            except GolfError as error:
                yield visible_name(f"Its input could not be kept: {error}")
