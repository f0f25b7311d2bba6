import time
from pathlib import Path

import click

from ..base.files import as_shown
from ..base.text import plural, visible
from ..contest.folder import hole_of
from ..golfing.watching import best_path, keep_if_best, leader, saves
from ..model.entry import Entry
from ..model.run import fresh_seed, make_run
from ..model.verdict import Verdict
from .judging import hole_option, judged, show
from .terminal import say


@click.command("watch")
@click.argument("path", metavar="ENTRY", type=click.Path(readable=False))
@hole_option
def command(path: str, hole: str | None) -> None:
    """Judge ENTRY on every save, and keep its best version."""
    Entry.load(path)  # Refuse a wrong path before saying that it is being watched.
    say(f"Watching {visible(path)}. Ctrl-C stops.")
    last_pass = None
    for entry in saves(path):
        run = make_run(hole_of(path, hole), fresh_seed())
        [verdict] = judged([(entry, run)], explain=True)
        is_best = verdict.passed and keep_if_best(entry, run)
        print(time.strftime("\n%H:%M:%S"), end="  ")
        show(verdict)
        if entry.score is not None and (standing := _standing(verdict, last_pass)):
            print(standing, flush=True)
        if is_best:
            kept = visible(as_shown(best_path(path, run)))
            print(f"Shortest so far: kept as {kept}", flush=True)
        if verdict.passed:
            last_pass = entry.score


def _standing(verdict: Verdict, last_pass: int | None) -> str:
    score = verdict.entry.score or 0
    parts = [] if verdict.passed else [plural(score, "byte")]  # A pass has said its size.
    if last_pass is not None:
        parts.append(f"{score - last_pass:+} since the last pass")
    if rival := leader(verdict.entry.path, verdict.run):
        gap = score - (rival.score or 0)
        distance = f"{gap} behind" if gap > 0 else f"{-gap} ahead of" if gap else "level with"
        role = "the leader" if gap >= 0 else "the best other entry"
        parts.append(f"{distance} {role}, {visible(Path(rival.path).stem)} ({rival.score})")
    return ("" if verdict.passed else "If it passed: ") + ", ".join(parts)
