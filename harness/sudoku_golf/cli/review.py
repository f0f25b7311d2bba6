import sys
from datetime import UTC, datetime

import click

from ..contest.folder import find_contest
from ..contest.settings import parse_time
from ..core.judge.plan import fresh_seed
from ..review import review, summary
from .entries import warn_of_weak_sandbox
from .terminal import print_out, spinner


@click.command("review")
@click.argument("base")
@click.option(
    "--by", "login", metavar="LOGIN", help="Who sent the change. It may touch only their entries."
)
@click.option("--at", metavar="TIME", help="When it was sent, in ISO 8601.  [default: now]")
def command(base: str, login: str | None, at: str | None) -> None:
    """Judge what the working tree changes since its merge base with BASE.

    BASE is a git revision, such as origin/main. The review is Markdown, and the exit status is 1
    if the change should not be merged.
    """
    if login is not None and not login.strip():
        raise click.BadParameter("it is empty", param_hint="--by")
    time = datetime.now(UTC) if at is None else parse_time(at, "--at")
    contest = find_contest().require_started()
    warn_of_weak_sandbox()
    with spinner("Judging"):
        found = review(contest, base, login and login.lstrip("@"), fresh_seed(), time)
    print_out(summary(found))
    sys.exit(1 if found.problems else 0)
