import time
from pathlib import Path

import click

from ..contest.folder import find_contest
from ..contest.judging import SCOREBOARD_SEED, job_for, judge
from ..contest.locate import entries_of, locate
from ..core.files import display_path
from ..core.judge.plan import Job, fresh_seed, make_case_set
from ..core.model.verdict import Verdict
from ..core.text import plural, visible
from ..golfing.packing import quick_size
from ..golfing.watch import keep_if_best, saves
from ..scoreboard import Row, leading_rows
from .entries import entry_argument, hole_option, show, size_notes, warn_of_weak_sandbox, warn_once
from .terminal import print_err, print_out


@click.command("watch")
@entry_argument
@hole_option
def command(path: str, hole: str | None) -> None:
    """Judge ENTRY on every save, and keep its best versions."""
    first = locate(path, hole, find_contest())
    first.contest.hole_file(first.hole)  # It refuses a wrong name.
    warn_of_weak_sandbox()
    print_err(f"Watching {visible(path)}. Ctrl-C stops.")
    last_pass, ranked = None, None
    for file in saves(first):
        job = job_for(file, fresh_seed())
        verdict, loaded = judge(job, explain=True), job.case_set.hole
        warn_once(verdict.warning)
        # The other entries are judged on this seed, so that their cached passes apply.
        if ranked is None or ranked.hole is not loaded:
            ranked = make_case_set(loaded, SCOREBOARD_SEED)
        ranking = Job(verdict.entry, ranked, verdict.python)
        kept = keep_if_best(ranking) if verdict.passed else []
        print(time.strftime("\n%H:%M:%S"), end="  ")
        show(verdict, file, brief=True)
        own, stored = Path(path).resolve(), entries_of(file.contest, [file.hole])
        leaders = leading_rows((it for it in stored if Path(it.path).resolve() != own), ranked)
        lines = [_standing(verdict, last_pass, next(iter(leaders), None)), *size_notes(verdict)]
        if kept:
            lines.append(f"Shortest so far: kept as {display_path(kept[0])}")
        if kept[1:]:
            lines.append(f"The one before it is now {display_path(kept[1])}")
        for line in filter(None, lines):
            print_out(visible(line))
        if verdict.passed:
            last_pass = verdict.entry.score


def _standing(verdict: Verdict, last_pass: int | None, rival: Row | None) -> str | None:
    if (score := verdict.entry.size) is None:
        return None
    parts = [] if verdict.passed else [plural(score, "byte")]  # A pass has said its sizes.
    if parts and (size := quick_size(verdict.entry, verdict.hole)):
        parts.append(f"{size} or less packed")
    if last_pass is not None:
        parts.append(f"{score - last_pass:+} since the last pass")
    if rival:
        gap = score - rival.score
        distance = f"{gap} behind" if gap > 0 else f"{-gap} ahead of" if gap else "level with"
        role = "the leader" if gap >= 0 else "the best other entry"
        parts.append(f"{distance} {role}, {rival.name} ({rival.score})")
    return ("" if verdict.passed else "If it passed: ") + ", ".join(parts)
