import sys
from collections import Counter
from pathlib import Path

import click

from ..contest import (
    EntryFile,
    entries_of,
    find_contest,
    home_of,
    judge_files,
    locate,
    pythons_for,
    read_private_key,
)
from ..core.judge import fresh_seed
from ..core.model import BYTES, Verdict
from ..core.report import as_json, json_text
from ..core.text import plural, visible
from ..entering import keep_failing_input
from ..runtime import require_python
from .entries import (
    cases_option,
    collect,
    complete_hole,
    limit_option,
    mention_missing_pythons,
    mention_unjudged,
    show,
    size_notes,
)
from .terminal import print_err, print_out

_MOST_HOLES_NAMED = 4


@click.command("check")
@click.argument("paths", metavar="[ENTRY]...", nargs=-1, type=click.Path(readable=False))
@click.option(
    "--hole",
    "holes",
    metavar="NAME",
    multiple=True,
    shell_complete=complete_hole,
    help="The entries' hole. With no ENTRY it picks that hole's entries, and may be repeated.",
)
@click.option("--seed", type=int, metavar="N", help="Replay the run that printed this seed.")
@cases_option
@limit_option
@click.option(
    "--python",
    "wanted",
    metavar="P",
    multiple=True,
    help="Judge on this version or executable. May be repeated.",
)
@click.option("--key", metavar="FILE", type=Path, help="Judge sealed entries, with this key.")
@click.option("--keep", is_flag=True, help="Add each failing input to holes/NAME.found.")
@click.option("--json", "wants_json", is_flag=True, help="Print one JSON list of verdicts.")
def check_command(
    paths: tuple[str, ...],
    holes: tuple[str, ...],
    seed: int | None,
    cases: int | None,
    limit: float | None,
    wanted: tuple[str, ...],
    key: Path | None,
    keep: bool,
    wants_json: bool,
) -> None:
    """Judge these entries, or the whole contest."""
    files = _named(paths, holes[-1] if holes else None) if paths else _whole_contest(holes)
    if key:
        contests = {file.contest for file in files}
        keys = {contest: read_private_key(key, contest.settings.seal) for contest in contests}
        files = [file._replace(key=keys[file.contest]) for file in files]
    for file in files if keep else ():
        file.contest.require_started()
    pythons = [require_python(python) for python in wanted]
    seed = fresh_seed() if seed is None else seed
    judged = [file for file in files for _ in pythons_for(file, pythons)]
    stream = judge_files(files, seed, count=cases, limit=limit, pythons=pythons, explain=True)
    verdicts = collect(stream, len(judged))
    results = list(zip(verdicts, judged, strict=True))
    statuses = Counter("sealed" if file.sealed else verdict.status for verdict, file in results)

    if wants_json:
        print_out("[" + ",\n ".join(json_text(_record(*it)) for it in results) + "]")
    elif not verdicts:
        print_err("There are no entries yet. Add one with: sudoku-golf submit FILE")
    else:
        # Failures come last, so that they stay on the screen.
        in_order = sorted(results, key=lambda it: _fails(*it))
        for number, (verdict, file) in enumerate(in_order):
            if number and _fails(verdict, file):
                print_out("")
            show(verdict, file, key=key)
        for note in dict.fromkeys(note for it in verdicts if paths for note in size_notes(it)):
            print_err(note)
        if statuses["invalid"] < len(verdicts):
            print_err(f"{_tally(verdicts, statuses)}, seed {seed}")
    for verdict, file in results if keep else ():
        if sentence := keep_failing_input(file.contest, verdict):
            print_err(visible(sentence))
    sys.exit(1 if any(_fails(*it) for it in results) else 0)


def _fails(verdict: Verdict, file: EntryFile) -> bool:
    return not (verdict.passed or file.sealed or file.why_disqualified)


def _record(verdict: Verdict, file: EntryFile) -> dict[str, object]:
    if sealed := file.sealed:
        claim = {"score": sealed.claim, "bytes": sealed.claim if sealed.unit == BYTES else None}
        return as_json(verdict) | claim | {"verdict": "sealed", "message": None}
    return as_json(verdict)


def _named(paths: tuple[str, ...], hole: str | None) -> list[EntryFile]:
    contest = find_contest()  # one for all, so that its settings are read once
    files = [locate(path, hole, contest, sealed=True) for path in paths]
    for file in files:
        if reason := file.why_disqualified:
            print_err(visible(f"{file.path} is disqualified, and ranks nowhere: {reason}"))
        if file.is_default_hole and home_of(file.path):
            print_err(visible(f"{file.path} belongs to no hole, so it is judged in {file.hole}."))
    for contest in {file.contest for file in files}:
        mention_missing_pythons(contest)
    return files


def _whole_contest(holes: tuple[str, ...]) -> list[EntryFile]:
    contest = find_contest().require_started()
    files = entries_of(contest, dict.fromkeys(holes) or None)
    mention_unjudged(contest)
    for entry in contest.settings.disqualified:
        print_err(visible(f"{entry} is disqualified, so it is not judged."))
    return files


def _tally(verdicts: list[Verdict], statuses: Counter[str]) -> str:
    counts = {verdict.hole.name: verdict.cases for verdict in verdicts}
    cases = " and ".join(plural(count, f"{visible(name)} case") for name, count in counts.items())
    if len(counts) > _MOST_HOLES_NAMED:
        cases = f"{sum(counts.values()):,} cases in {len(counts):,} holes"
    sealed = f", {statuses['sealed']} sealed" if statuses["sealed"] else ""
    return f"{statuses['pass']} of {len(verdicts) - statuses['sealed']} passed{sealed}; {cases}"
