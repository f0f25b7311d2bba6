"""Judge a pull request's entries, and gather every reason not to merge it."""

import posixpath
from contextlib import nullcontext
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

from ..contest import SCOREBOARD_SEED, Contest, EntryFile, Repository, judge_files
from ..core.model import Python, Verdict
from ..entering import Exam, exam_for
from ..scoreboard import CHART, PAGE, Row, row_for, standings
from .fair_play import (
    claim_problem,
    copy_problem,
    file_problems,
    mixed_change_problem,
    organisers_problems,
    ownership_problem,
    sealing_problem,
    timing_problem,
)
from .impact import Impact, impact_of, may_read_other_files, snapshot
from .leaks import leaks
from .proposal import Edit, Proposal, read_proposal, settings_at

_INCLUDES_SCOREBOARD = (
    "The scoreboard came along. It is regenerated after the merge, and in a pull request it "
    "conflicts with every other. The command below undoes that."
)
_NEVER_SCORES = (
    "is in a hole's folder, but would never score: its name is not that of an entry in one of "
    "this contest's languages. Rename it, or take it out."
)


class Finding(NamedTuple):
    edit: Edit
    row: Row | None = None  # None if the entry is removed, or only its note is changed
    verdict: Verdict | None = None  # None also if it is sealed
    old_score: int | None = None
    rank: int | None = None


@dataclass
class Review:
    seed: int
    problems: list[str]  # each a reason not to merge
    warnings: list[str] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    other_files: list[str] = field(default_factory=list)
    strays: list[str] = field(default_factory=list)
    undo_scoreboard: list[str] = field(default_factory=list)  # commands
    pythons: list[Python] = field(default_factory=list)
    missing_pythons: list[str] = field(default_factory=list)
    impact: Impact | None = None


def review(
    contest: Contest, base: str, login: str | None, seed: int, at: datetime, entries_only: bool
) -> Review:
    """Review the working tree's changes since its merge base with `base`, as sent at `at`.

    With `entries_only` no entry and no hole is run, and only the login's own files may change.
    """
    git = Repository(contest.root)
    tip = git.commit(base)
    start = git.merge_base(tip)
    changes = git.changes(start)
    found = Review(seed, list(file_problems(changes, git.paths(tip))))
    found.undo_scoreboard = git.undoing([it for it in changes if it.path in (PAGE, CHART)], start)
    if overreach := list(organisers_problems(changes, settings_at(git, tip), login)):
        found.problems += overreach
        return found  # Its holes are not to be run.
    if any(change.is_link for change in changes):
        return found  # Read no files, since a link could lead anywhere.

    proposal = read_proposal(contest, git, changes, start, tip)
    found.other_files, found.strays = proposal.others, proposal.strays
    if proposal.edits and found.undo_scoreboard:
        found.problems.append(_INCLUDES_SCOREBOARD)
    found.problems += [f"{path} {_NEVER_SCORES}" for path in proposal.misnamed_entries]
    found.problems += filter(
        None, (ownership_problem(it, proposal, login) for it in proposal.edits)
    )
    for leak in leaks(proposal, contest, git):
        (found.warnings if leak.is_guess else found.problems).append(leak.message)
    if mixed := mixed_change_problem(proposal):
        found.problems.append(mixed)
        return found

    due = []
    for edit in proposal.edits:
        # A refused entry is not judged, since its report could show its source.
        if problem := timing_problem(edit, proposal, at) or sealing_problem(edit, proposal):
            found.problems.append(problem)
        elif edit.changes_source and edit.now.source is not None and not entries_only:
            due.append(edit)
        else:
            found.findings.append(Finding(edit))
    if entries_only:
        unsigned = [it.path for it in proposal.edits if not it.now.author]
        found.problems += [f"{it} is not an entry by {login}." for it in proposal.others + unsigned]
        return found
    # A new hole's code runs in this process, so the other holes' entries are judged before it.
    for hole in sorted({edit.hole for edit in due}, key=lambda it: (it in proposal.new_holes, it)):
        file = contest.hole_file(hole)
        reads_data = file and may_read_other_files(file) and hole not in proposal.new_holes
        # The pull request must not supply the data that judges it, so then the base does.
        judges = (
            snapshot(git, tip) if reads_data and proposal.possible_data else nullcontext(contest)
        )
        with judges as judging:
            _judge_hole(found, judging, [it for it in due if it.hole == hole], proposal, login)
    if not found.problems or not proposal.edits:
        _add_impact(found, impact_of(contest, proposal, git, seed), due)
    return found


def _judge_hole(
    found: Review, contest: Contest, edits: list[Edit], proposal: Proposal, login: str | None
) -> None:
    exam = exam_for(contest, edits[0].hole, found.seed)
    found.pythons, found.missing_pythons = exam.pythons, exam.missing_pythons
    for finding in _judge_edits(contest, edits, proposal, exam):
        found.findings.append(finding)
        if finding.rank is None:
            found.problems.append(f"{finding.edit.path} does not pass. Its report is below.")
        if claim := claim_problem(finding.edit, exam.ranking):
            found.problems.append(claim)
        if copy := copy_problem(finding.edit, proposal, exam.fresh.hole, login):
            found.problems.append(copy)


def _add_impact(found: Review, impact: Impact | None, due: list[Edit]) -> None:
    found.impact = impact
    if impact:
        found.problems += impact.problems
        failing = [edit.path for edit in due if edit.path in impact.failing]
        found.problems += [
            f"{it} would fail with the other files that it brings." for it in failing
        ]


def _judge_edits(
    contest: Contest, edits: list[Edit], proposal: Proposal, exam: Exam
) -> list[Finding]:
    """Judge one hole's changed entries, and return them with their ranks among the base's."""
    hole = exam.fresh.hole

    def file(path: str, source: bytes | None) -> EntryFile:
        return EntryFile(path, contest, hole.name, source or b"")

    files = {edit.path: file(edit.path, edit.now.source) for edit in edits}
    verdicts = {path: exam.judge(it.entry(hole)) for path, it in files.items()}
    rows = {path: row_for(it, verdicts[path], None) for path, it in files.items()}
    longest = max((row.score for row in rows.values() if not row.fault), default=0)

    # Only a rival that is shorter can change a rank, so no other is judged.
    old = {path: file(path, it.source) for path, it in proposal.rivals(edits[0].path).items()}
    staying = [old[path] for path in sorted(old.keys() - files.keys() - proposal.removed)]
    ruled_out = proposal.settings.why_disqualified
    staying = [it for it in staying if not ruled_out(hole.name, posixpath.basename(it.path))]
    ahead = [rival for rival in staying if rival.score(hole) < longest]
    judged = zip(ahead, judge_files(ahead, SCOREBOARD_SEED, built=exam.ranking), strict=True)
    rivals = [row_for(rival, verdict, None) for rival, verdict in judged]
    [table] = standings(contest, [*rows.values(), *rivals], [hole])

    def finding(edit: Edit, row: Row) -> Finding:
        was = old.get(edit.path)
        old_score = was and (was.score(hole) or was.entry(hole).known_score)
        verdict = None if row.sealed else verdicts[edit.path]
        return Finding(edit, row, verdict, old_score, None if row.fault else table.rank(row))

    return [finding(edit, rows[edit.path]) for edit in edits]
