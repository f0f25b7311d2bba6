import time
from pathlib import Path

import click

from ..base.files import display_path
from ..base.text import plural, visible
from ..contest.locate import place, trial_of
from ..contest.scoreboard.files import SEED
from ..golfing.saves import saves
from ..golfing.versions import keep_if_best, leader
from ..model.entry import Entry
from ..model.run import fresh_seed
from ..model.verdict import Verdict
from .judging import judged, raw_bytes_note, show
from .options import entry_argument, hole_option
from .terminal import print_err, print_out


@click.command("watch")
@entry_argument
@hole_option
def command(path: str, hole: str | None) -> None:
    """Judge ENTRY on every save, and keep its best versions."""
    placed = place(path, hole)
    ranking = trial_of(placed, SEED)  # Others are judged on this seed, so that their passes keep.
    print_err(f"Watching {visible(path)}. Ctrl-C stops.")
    last_pass = None
    for entry in saves(path):
        if placed.contest.hole_file(placed.hole):  # It may have been edited too.
            ranking = trial_of(placed, SEED)
        [verdict] = judged([trial_of(placed._replace(entry=entry), fresh_seed())], 1, explain=True)
        kept = keep_if_best(verdict.entry, ranking) if verdict.passed else []
        print(time.strftime("\n%H:%M:%S"), end="  ")
        show(verdict, placed.contest, brief=True)
        lines = [_standing(verdict, last_pass, leader(placed, ranking)), raw_bytes_note(verdict)]
        if kept:
            lines.append(f"Shortest so far: kept as {display_path(kept[0])}")
        if kept[1:]:
            lines.append(f"The one before it is now {display_path(kept[1])}")
        for line in filter(None, lines):
            print_out(visible(line))
        if verdict.passed:
            last_pass = verdict.entry.score


def _standing(verdict: Verdict, last_pass: int | None, rival: Entry | None) -> str | None:
    if (score := verdict.entry.score) is None:
        return None
    parts = [] if verdict.passed else [plural(score, "byte")]  # A pass has said its size.
    if last_pass is not None:
        parts.append(f"{score - last_pass:+} since the last pass")
    if rival:
        gap = score - (rival.score or 0)
        distance = f"{gap} behind" if gap > 0 else f"{-gap} ahead of" if gap else "level with"
        role = "the leader" if gap >= 0 else "the best other entry"
        parts.append(f"{distance} {role}, {Path(rival.path).stem} ({rival.score})")
    return ("" if verdict.passed else "If it passed: ") + ", ".join(parts)
