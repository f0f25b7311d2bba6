import sys

import click

from ..base.files import display_path
from ..base.text import plural, visible, visible_lines
from ..contest.locate import place, trial_of
from ..golfing.trimming import trimmed
from ..golfing.versions import rewrite
from ..model.run import fresh_seed
from .judging import mention_fixed, require_pass
from .options import entry_argument, hole_option
from .terminal import print_err, with_progress


@click.command("trim")
@entry_argument
@click.option("--write", is_flag=True, help="Replace ENTRY, if the result is shorter.")
@hole_option
def command(path: str, write: bool, hole: str | None) -> None:
    """Do the mechanical golfing, and print the shorter source."""
    placed = place(path, hole)
    trial = trial_of(placed, fresh_seed())
    verdicts = require_pass([trial], placed.contest, "only a passing entry can be trimmed")
    entry, afresh = trial.entry, trial_of(placed, fresh_seed())
    best = trimmed(trial, afresh, lambda steps: with_progress(steps, "Trimming"))
    assert best.text is not None

    kept = rewrite(placed, best.data) if write and best is not entry else None
    if sys.stdout.isatty():
        print(shown := "\n".join(visible_lines(best.text)))
        if shown != best.text:
            print_err(
                "Invisible characters are shown as signs. Redirect the output, or use --write."
            )
    else:
        sys.stdout.buffer.write(best.data if best.is_raw else best.counted + b"\n")
    if best is entry:
        print_err(f"Found nothing shorter than {plural(entry.score or 0, 'byte')}.")
        return
    wrote = f"; wrote {path}, and kept the old version as {display_path(kept)}" if kept else "."
    print_err(visible(f"{entry.score} → {best.score} bytes{wrote}"))
    mention_fixed(verdicts)
