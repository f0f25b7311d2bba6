"""What the commands that judge have in common."""

from collections.abc import Sequence
from contextlib import closing
from functools import cache

import click

from ..base.errors import Refusal
from ..judge.deciding import judge_all
from ..model.entry import Entry
from ..model.run import Run
from ..model.verdict import Verdict
from ..process.sandbox import current_sandbox
from ..report.layout import report
from ..sudoku import HOLES
from .terminal import paint, say, with_progress

hole_option = click.option(
    "--hole",
    type=click.Choice(list(HOLES)),
    help="The hole to judge in.  [default: the entry's folder in the contest, else draw]",
)


def judged(work: Sequence[tuple[Entry, Run]], *, explain: bool = False) -> list[Verdict]:
    _warn_of_weak_sandbox()
    with closing(judge_all(work, explain=explain)) as verdicts:
        return list(with_progress(verdicts, "Judging", len(work)))


@cache
def _warn_of_weak_sandbox() -> None:
    if not (sandbox := current_sandbox()).stops_attacks:
        say(f"The sandbox here ({sandbox.name}) stops accidents, not attacks.")


def show(verdict: Verdict) -> None:
    status = paint(verdict.status, "green" if verdict.passed else "red")
    print(status + report(verdict).removeprefix(verdict.status), flush=True)


def require_pass(entry: Entry, run: Run, otherwise: str) -> Verdict:
    """The entry's verdict if it passes. If not, report why, and refuse."""
    [verdict] = judged([(entry, run)], explain=True)
    if verdict.fault is None:
        return verdict
    if verdict.fault.status == "invalid":
        raise Refusal(f"{entry.path} is invalid: {verdict.fault.reason}; {otherwise}")
    say(report(verdict) + "\n")
    raise Refusal(f"{entry.path} does not pass; {otherwise}")
