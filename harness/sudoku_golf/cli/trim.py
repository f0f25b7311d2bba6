import sys

import click

from ..contest.backups import rewrite
from ..contest.folder import find_contest
from ..contest.judging import job_for, judge
from ..contest.locate import locate
from ..core.files import display_path
from ..core.judge.plan import fresh_seed, make_case_set
from ..core.text import plural, visible, visible_lines
from ..golfing.trimming import trimmed
from .entries import entry_argument, hole_option, refuse, require_python_entry, warn_of_weak_sandbox
from .terminal import print_err, spinner


@click.command("trim")
@entry_argument
@click.option("--write", is_flag=True, help="Replace ENTRY, if the result is shorter.")
@hole_option
def command(path: str, write: bool, hole: str | None) -> None:
    """Do the mechanical golfing, and print the shorter source."""
    file = locate(path, hole, find_contest())
    require_python_entry(file, "trim")
    job = job_for(file, fresh_seed())
    warn_of_weak_sandbox()
    if not (verdict := judge(job, explain=True)).passed:
        refuse(verdict, file, "only a passing entry can be trimmed")
    fresh = make_case_set(verdict.hole, fresh_seed())
    with spinner("Trimming"):
        entry, best = job.entry, trimmed(job, job._replace(case_set=fresh))
    assert best.text is not None

    kept = rewrite(file, best.data) if write and best is not entry else None
    if sys.stdout.isatty():
        print(shown := "\n".join(visible_lines(best.text)))
        if shown != best.text:
            print_err("Invisible characters are shown as signs. Redirect this, or use --write.")
    else:
        is_raw = verdict.hole.rules.source == "bytes"
        sys.stdout.buffer.write(best.data if is_raw else best.counted + b"\n")
    if best is entry:
        print_err(f"Found nothing shorter than {plural(entry.score, 'byte')}.")
        return
    wrote = f"; wrote {path}, and kept the old version as {display_path(kept)}" if kept else "."
    print_err(visible(f"{entry.score} → {best.score} bytes{wrote}"))
