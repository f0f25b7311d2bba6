"""What the commands that judge have in common."""

from collections.abc import Generator, Iterable, Sequence
from contextlib import closing
from functools import cache

from ..base.errors import Refusal
from ..base.text import listed, plural, visible
from ..contest.folder import Contest, stray_notice
from ..contest.locate import implied_hole, main_python
from ..judge.deciding import judge_all
from ..model.python import SUPPORTED
from ..model.verdict import Job, Verdict
from ..report.layout import FIXED, report
from ..runtime.sandbox import current_sandbox
from .terminal import paint, print_err, print_out, with_progress


def judged(trials: Iterable[Job], total: int, *, explain: bool = False) -> list[Verdict]:
    return gathered(judge_all(trials, explain=explain), total)


def gathered(verdicts: Generator[Verdict, None, None], total: int) -> list[Verdict]:
    _warn_of_weak_sandbox()
    with closing(verdicts):
        return list(with_progress(verdicts, "Judging", total))


@cache
def _warn_of_weak_sandbox() -> None:
    if not (sandbox := current_sandbox()).stops_attacks:
        print_err(f"The sandbox here ({sandbox.name}) stops accidents, not attacks.")


def show(verdict: Verdict, contest: Contest, *, brief: bool = False) -> None:
    status = paint(verdict.status, "green" if verdict.passed else "red")
    text = report(verdict, implied_hole(verdict.entry.path, contest), brief=brief)
    print_out(status + text.removeprefix(verdict.status))


def raw_bytes_note(verdict: Verdict) -> str | None:
    if "\\" not in (verdict.entry.text or "") or verdict.status == "invalid":
        return None
    from ..source.escapes import raw_score

    if (score := raw_score(verdict.entry)) is None:
        return None
    path = visible(verdict.entry.path)
    return f"With raw characters for its escapes, {path} would score {plural(score, 'byte')}."


def require_pass(trials: Sequence[Job], contest: Contest, otherwise: str) -> list[Verdict]:
    """The verdicts, if the entry passes every trial. If not, report why, and refuse."""
    verdicts = judged(trials, len(trials), explain=True)
    for verdict in verdicts:
        path = verdict.entry.path
        python = f" on Python {verdict.python.version}" if verdict.python.option else ""
        if verdict.fault and verdict.fault.status == "invalid":
            raise Refusal(f"{path} is invalid{python}: {verdict.fault.reason}; {otherwise}")
        if verdict.fault:
            print_err(report(verdict, implied_hole(path, contest)) + "\n")
            raise Refusal(f"{path} does not pass{python}; {otherwise}")
    return verdicts


def mention_missing_pythons(contest: Contest) -> None:
    wanted, used = contest.settings.pythons, main_python(contest).version
    if wanted is not SUPPORTED and used not in wanted:
        print_err(f"The contest asks for Python {listed(sorted(wanted))}, which is not installed.")


def mention_unjudged(contest: Contest) -> None:
    """What the contest holds or asks for, and the judge cannot take up."""
    mention_missing_pythons(contest)
    for path in contest.strays():
        print_err(visible(stray_notice(path)))


def mention_fixed(verdicts: Iterable[Verdict]) -> None:
    names = {verdict.hole.name for verdict in verdicts if verdict.hole.is_fixed and verdict.passed}
    if names:
        which = f"{len(names)} holes have" if len(names) > 1 else f"The {min(names)} hole has"
        print_err(visible(f"{which} {FIXED}."))
