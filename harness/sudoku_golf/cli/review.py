import sys

import click

from ..contest.folder import require_contest
from ..contest.review import review, summary
from ..model.run import fresh_seed
from ..model.verdict import Job, Verdict
from .judging import judged
from .terminal import print_out


@click.command("review")
@click.argument("base")
@click.option(
    "--by", "login", metavar="LOGIN", help="Who sent the change. It may touch only their entries."
)
def command(base: str, login: str | None) -> None:
    """Judge what the working tree changes since its merge base with BASE.

    BASE is a git revision, such as origin/main. The review is Markdown, and the exit status is 1
    if the change should not be merged.
    """
    if login is not None and not login.strip():
        raise click.BadParameter("it is empty", param_hint="--by")
    found = review(require_contest(), base, login and login.lstrip("@"), fresh_seed(), _judge)
    print_out(summary(found))
    sys.exit(1 if found.problems else 0)


def _judge(trials: list[Job], explain: bool) -> list[Verdict]:
    return judged(trials, len(trials), explain=explain)
