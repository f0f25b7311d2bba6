import sys

import click

from ..base.text import plural, visible
from ..contest.folder import current_contest, require_contest
from ..contest.locate import Placed, contest_for, entries_of, home_of, place, trials
from ..model.rules import MOST_CASES
from ..model.run import fresh_seed
from ..model.verdict import Verdict
from ..runtime.python.discover import require_python
from .judging import (
    judged,
    mention_fixed,
    mention_missing_pythons,
    mention_unjudged,
    raw_bytes_note,
    show,
)
from .options import hole_option
from .terminal import print_err, print_out

_MOST_HOLES_NAMED = 4


@click.command("check")
@click.argument("paths", metavar="[ENTRY]...", nargs=-1, type=click.Path(readable=False))
@hole_option
@click.option("--seed", type=int, metavar="N", help="Replay the run that printed this seed.")
@click.option(
    "--cases",
    type=click.IntRange(1, MOST_CASES),
    metavar="N",
    help="How many cases to run. A hole's examples and other set cases are never left out.",
)
@click.option(
    "--python",
    "wanted",
    metavar="P",
    multiple=True,
    help="Judge on this version or executable. May be repeated.",
)
@click.option("--json", "wants_json", is_flag=True, help="Print one JSON list of verdicts.")
def command(
    paths: tuple[str, ...],
    hole: str | None,
    seed: int | None,
    cases: int | None,
    wanted: tuple[str, ...],
    wants_json: bool,
) -> None:
    """Judge these entries, or the whole contest."""
    entries = _named(paths, hole) if paths else _whole_contest(hole)
    pythons = [require_python(python) for python in wanted]
    seed = fresh_seed() if seed is None else seed
    contests = [contest for _, contest, _ in entries for _ in pythons or "1"]
    verdicts = judged(trials(entries, seed, cases, pythons), len(contests), explain=True)

    if wants_json:
        from ..report.records import as_json, json_text

        print_out("[" + ",\n ".join(json_text(as_json(verdict)) for verdict in verdicts) + "]")
    elif not verdicts:
        print_err("There are no entries yet. Add one with: sudoku-golf submit FILE")
    else:
        # Failures come last, where the eye lands.
        in_order = sorted(zip(verdicts, contests, strict=True), key=lambda it: not it[0].passed)
        for number, (verdict, contest) in enumerate(in_order):
            if number and not verdict.passed:
                print_out("")
            show(verdict, contest)
        for note in dict.fromkeys(filter(None, map(raw_bytes_note, verdicts) if paths else ())):
            print_err(note)
        if any(verdict.status != "invalid" for verdict in verdicts):
            mention_fixed(verdicts)
            print_err(f"{_tally(verdicts)}, seed {seed}")
    sys.exit(0 if all(verdict.passed for verdict in verdicts) else 1)


def _named(paths: tuple[str, ...], hole: str | None) -> list[Placed]:
    current = current_contest()  # one for all, so that its settings and holes are read once
    entries = [place(path, hole, contest_for(path, hole, current)) for path in paths]
    for entry, contest, its_hole in entries:
        if not hole and (home := home_of(entry.path)) and home[1] not in contest.hole_names:
            print_err(visible(f"{entry.path} belongs to no hole, so it is judged in {its_hole}."))
    for contest in {contest for _, contest, _ in entries}:
        mention_missing_pythons(contest)
    return entries


def _whole_contest(hole: str | None) -> list[Placed]:
    contest = require_contest()
    if hole:
        contest.hole_file(hole)  # It refuses a name that is no hole's.
    mention_unjudged(contest)
    return entries_of(contest, [hole] if hole else None)


def _tally(verdicts: list[Verdict]) -> str:
    counts = {verdict.hole.name: verdict.cases for verdict in verdicts}
    held = " and ".join(plural(count, f"{visible(name)} case") for name, count in counts.items())
    if len(counts) > _MOST_HOLES_NAMED:
        held = f"{sum(counts.values()):,} cases in {len(counts):,} holes"
    return f"{sum(verdict.passed for verdict in verdicts)} of {len(verdicts)} passed; {held}"
