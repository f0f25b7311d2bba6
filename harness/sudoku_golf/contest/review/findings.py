"""Judge a pull request's entries, and gather every reason not to merge it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from ...model.entry import Entry
from ...model.python import Python
from ...model.run import CaseSet, make_case_set
from ...model.verdict import Job, Verdict
from ..folder import HOLES, Contest
from ..locate import contest_pythons
from ..scoreboard.markdown import CHART, PAGE
from .fair_play import changed_terms, copy_problem, file_problems, ownership_problem
from .git import Repository
from .proposal import Edit, Proposal, hole_defined_by, read_proposal

Judge = Callable[[list[Job], bool], list[Verdict]]  # the flag asks for faults to be explained

_SCOREBOARD_CAME = (
    "The scoreboard came along. It is regenerated after the merge, and in a pull request it "
    "conflicts with every other. The command below undoes that."
)


class Outcome(NamedTuple):
    edit: Edit
    verdict: Verdict | None = None  # None if the entry is removed, or only its note is changed
    old_score: int | None = None
    rank: int | None = None


@dataclass
class Review:
    seed: int
    problems: list[str]  # each a reason not to merge
    outcomes: list[Outcome] = field(default_factory=list)
    other_files: list[str] = field(default_factory=list)
    strays: list[str] = field(default_factory=list)
    undo_scoreboard: list[str] = field(default_factory=list)  # commands
    pythons: list[Python] = field(default_factory=list)
    missing_pythons: list[str] = field(default_factory=list)


def review(contest: Contest, base: str, login: str | None, seed: int, judge: Judge) -> Review:
    git = Repository(contest.root)
    tip = git.commit(base)
    start = git.merge_base(tip)
    changes = git.changes(start)
    found = Review(seed, list(file_problems(changes, git.paths(tip))))
    if any(change.is_link for change in changes):
        return found  # Nothing is read, since anything might be read through it.

    proposal = read_proposal(contest, git, changes, start, tip)
    found.other_files, found.strays = proposal.others, proposal.strays
    found.undo_scoreboard = git.undoing([it for it in changes if it.path in (PAGE, CHART)], start)
    if proposal.edits and found.undo_scoreboard:
        found.problems.append(_SCOREBOARD_CAME)
    found.problems += filter(None, (ownership_problem(edit, login) for edit in proposal.edits))
    if terms := changed_terms(proposal):
        found.problems.append(terms)
        return found

    due = [edit for edit in proposal.edits if edit.changes_source and edit.now.source is not None]
    found.outcomes = [Outcome(edit) for edit in proposal.edits if edit not in due]
    if due:
        found.pythons, found.missing_pythons = contest_pythons(contest)
    # A new hole's code runs in this process, so the other holes' entries are judged before it.
    for hole in sorted({edit.hole for edit in due}, key=lambda it: (it in proposal.new_holes, it)):
        run, edits = make_case_set(contest.hole(hole), seed), [it for it in due if it.hole == hole]
        for outcome in _outcomes(edits, proposal, run, found.pythons, judge):
            found.outcomes.append(outcome)
            if outcome.rank is None:
                found.problems.append(f"{outcome.edit.path} does not pass. Its report is below.")
            if copy := copy_problem(outcome.edit, proposal, run.hole.source, login):
                found.problems.append(copy)
    _require_sound_holes(contest, proposal.others, seed)
    return found


def _outcomes(
    edits: list[Edit], proposal: Proposal, run: CaseSet, pythons: list[Python], judge: Judge
) -> list[Outcome]:
    """Of one hole's changed entries."""

    def load(path: str, source: bytes | None) -> Entry:
        return Entry.from_bytes(source or b"", path, run.hole.source)

    verdicts = {}
    for edit in edits:
        entry = load(edit.path, edit.now.source)
        each = judge([Job(entry, run, python) for python in pythons], True)
        verdicts[edit.path] = next((verdict for verdict in each if not verdict.passed), each[0])

    # Only a rival that is shorter can change a rank, so no other is judged.
    old = {path: load(path, it.source) for path, it in proposal.rivals(edits[0].path).items()}
    scores = [verdict.entry.score or 0 for verdict in verdicts.values() if verdict.passed]
    stay = [old[path] for path in sorted(old.keys() - verdicts.keys() - proposal.removed)]
    ahead = [Job(it, run, pythons[0]) for it in stay if (it.score or 0) < max(scores, default=0)]
    scores += [verdict.entry.score or 0 for verdict in judge(ahead, False) if verdict.passed]

    def outcome(edit: Edit, verdict: Verdict) -> Outcome:
        rank = 1 + sum(score < (verdict.entry.score or 0) for score in scores)
        old_score = old[edit.path].score if edit.path in old else None
        return Outcome(edit, verdict, old_score, rank if verdict.passed else None)

    return [outcome(edit, verdicts[edit.path]) for edit in edits]


def _require_sound_holes(contest: Contest, changed: list[str], seed: int) -> None:
    """Settings or a hole that would break the scoreboard are an error before the merge."""
    _ = contest.settings
    named = {hole_defined_by(path) for path in changed if path.startswith(f"{HOLES}/")}
    for name in contest.hole_names:
        file = contest.hole_file(name)
        if file and (name in named or (None in named and file.suffix == ".py")):  # None: a helper
            make_case_set(contest.hole(name), seed)
