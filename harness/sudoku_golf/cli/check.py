import sys

import click

from ..base.text import plural
from ..contest.folder import hole_of, require_contest
from ..model.entry import Entry
from ..model.run import fresh_seed, plan
from ..report.layout import as_json
from .judging import hole_option, judged, show
from .terminal import say


@click.command("check")
@click.argument("paths", metavar="[ENTRY]...", nargs=-1, type=click.Path(readable=False))
@hole_option
@click.option("--seed", type=int, metavar="N", help="Replay the run that printed this seed.")
@click.option(
    "--cases",
    type=click.IntRange(1, 1_000_000),
    metavar="N",
    help="How many cases to run. The edge cases and the covering set are never left out.",
)
@click.option("--json", "wants_json", is_flag=True, help="Print one JSON list of verdicts.")
def command(
    paths: tuple[str, ...], hole: str | None, seed: int | None, cases: int | None, wants_json: bool
) -> None:
    """Judge these entries, or the whole contest."""
    if paths:
        entries = [(Entry.load(path), hole_of(path, hole)) for path in paths]
    else:
        entries = [pair for pair in require_contest().entries() if hole in (None, pair[1].name)]
    seed = fresh_seed() if seed is None else seed
    verdicts = judged(plan(entries, seed, cases), explain=True)
    failed = [verdict for verdict in verdicts if not verdict.passed]

    if wants_json:
        import json

        print("[" + ",\n ".join(json.dumps(as_json(verdict)) for verdict in verdicts) + "]")
    elif not verdicts:
        say("There are no entries yet. Add one with: sudoku-golf submit FILE")
    else:
        # Failures come last, where the eye lands.
        for number, verdict in enumerate(sorted(verdicts, key=lambda verdict: not verdict.passed)):
            if number and not verdict.passed:
                print()
            show(verdict)
        if any(verdict.status != "invalid" for verdict in verdicts):
            counts = {verdict.run.hole.name: len(verdict.run.cases) for verdict in verdicts}
            held = " and ".join(plural(count, f"{name} case") for name, count in counts.items())
            say(f"{len(verdicts) - len(failed)} of {len(verdicts)} passed; {held}, seed {seed}")
    sys.exit(1 if failed else 0)
