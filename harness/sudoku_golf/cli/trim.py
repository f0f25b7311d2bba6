import sys
from pathlib import Path

import click

from ..base.errors import Refusal
from ..base.files import write_whole
from ..base.text import plural, visible, visible_lines
from ..contest.folder import hole_of
from ..judge.deciding import judge
from ..model.entry import Entry
from ..model.run import Run, fresh_seed, make_run
from ..sudoku import Hole
from .judging import hole_option, require_pass
from .terminal import say, with_progress


@click.command("trim")
@click.argument("path", metavar="ENTRY", type=click.Path(readable=False))
@click.option("--write", is_flag=True, help="Replace ENTRY, if the result is shorter.")
@hole_option
def command(path: str, write: bool, hole: str | None) -> None:
    """Do the mechanical golfing, and print the shorter source."""
    entry = Entry.load(path)
    run = make_run(hole_of(path, hole), fresh_seed())
    require_pass(entry, run, "only a passing entry can be trimmed")
    best = _confirmed(_steps(entry, run), run.hole) or entry
    assert best.text is not None

    if write and best is not entry:
        if Entry.load(path).data != entry.data:
            raise Refusal(f"{path} changed while it was being trimmed, so it was left as it is")
        write_whole({Path(path): best.data})
    if sys.stdout.isatty():
        print(shown := "\n".join(visible_lines(best.text)))
        if shown != best.text:
            say("Invisible characters are shown as signs. Redirect the output, or use --write.")
    else:
        sys.stdout.buffer.write(best.text.encode() + b"\n")
    if best is entry:
        say(f"Found nothing shorter than {plural(entry.score or 0, 'byte')}.")
    else:
        say(f"{entry.score} → {best.score} bytes" + (f"; wrote {visible(path)}." if write else "."))


def _steps(entry: Entry, run: Run) -> list[Entry]:
    from ..golfing.trim import shorten

    steps = shorten(entry.text or "", lambda text: judge(Entry.from_text(text), run).passed)
    return [Entry.from_text(text) for text in with_progress(steps, "Trimming")]


def _confirmed(steps: list[Entry], hole: Hole) -> Entry | None:
    """The shortest step that also passes on cases that played no part in finding it."""
    run = make_run(hole, fresh_seed())
    return next((step for step in reversed(steps) if judge(step, run).passed), None)
