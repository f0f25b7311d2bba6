"""Judge a pull request's entries, and gather every reason not to merge it."""

from dataclasses import dataclass, field
from typing import NamedTuple

from ...judge.plan import make_case_set
from ...model.python import Python
from ...model.verdict import Verdict
from ..admission import Exam, exam_for, rank_of
from ..folder import HOLES, Contest
from ..holes.discover import HOLE_SUFFIXES
from ..judging import SCOREBOARD_SEED, judge_files
from ..locate import EntryFile
from ..scoreboard.markdown import CHART, PAGE
from .fair_play import changed_terms, copy_problem, file_problems, ownership_problem
from .git import Repository
from .proposal import Edit, Proposal, hole_defined_by, hole_holding, read_proposal

_SCOREBOARD_CAME = (
    "The scoreboard came along. It is regenerated after the merge, and in a pull request it "
    "conflicts with every other. The command below undoes that."
)


class Finding(NamedTuple):
    edit: Edit
    verdict: Verdict | None = None  # None if the entry is removed, or only its note is changed
    old_score: int | None = None
    rank: int | None = None


@dataclass
class Review:
    seed: int
    problems: list[str]  # each a reason not to merge
    findings: list[Finding] = field(default_factory=list)
    other_files: list[str] = field(default_factory=list)
    strays: list[str] = field(default_factory=list)
    undo_scoreboard: list[str] = field(default_factory=list)  # commands
    pythons: list[Python] = field(default_factory=list)
    missing_pythons: list[str] = field(default_factory=list)


def review(contest: Contest, base: str, login: str | None, seed: int) -> Review:
    git = Repository(contest.root)
    tip = git.commit(base)
    start = git.merge_base(tip)
    changes = git.changes(start)
    found = Review(seed, list(file_problems(changes, git.paths(tip))))
    if any(change.is_link for change in changes):
        return found  # Read no files, since a link could lead anywhere.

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
    found.findings = [Finding(edit) for edit in proposal.edits if edit not in due]
    # A new hole's code runs in this process, so the other holes' entries are judged before it.
    for hole in sorted({edit.hole for edit in due}, key=lambda it: (it in proposal.new_holes, it)):
        exam, edits = exam_for(contest, hole, seed), [it for it in due if it.hole == hole]
        found.pythons, found.missing_pythons = exam.pythons, exam.missing_pythons
        for finding in _judge_edits(contest, edits, proposal, exam):
            found.findings.append(finding)
            if finding.rank is None:
                found.problems.append(f"{finding.edit.path} does not pass. Its report is below.")
            if copy := copy_problem(finding.edit, proposal, exam.fresh.hole, login):
                found.problems.append(copy)
    _require_sound_holes(contest, proposal, seed)
    return found


def _judge_edits(
    contest: Contest, edits: list[Edit], proposal: Proposal, exam: Exam
) -> list[Finding]:
    """Judge one hole's changed entries, and return them with their ranks among the base's."""
    hole = exam.fresh.hole

    def file(path: str, source: bytes | None) -> EntryFile:
        return EntryFile(path, contest, hole.name, source or b"")

    verdicts = {it.path: exam.judge(file(it.path, it.now.source).entry(hole)) for it in edits}
    scores = [verdict.entry.score for verdict in verdicts.values() if verdict.passed]

    # Only a rival that is shorter can change a rank, so no other is judged.
    old = {path: file(path, it.source) for path, it in proposal.rivals(edits[0].path).items()}
    staying = [old[path] for path in sorted(old.keys() - verdicts.keys() - proposal.removed)]
    ahead = [rival for rival in staying if rival.entry(hole).score < max(scores, default=0)]
    rivals = judge_files(ahead, SCOREBOARD_SEED, built=exam.ranking)
    scores = sorted(scores + [verdict.entry.score for verdict in rivals if verdict.passed])

    def finding(edit: Edit, verdict: Verdict) -> Finding:
        old_score = old[edit.path].entry(hole).size if edit.path in old else None
        rank = rank_of(verdict.entry.score, scores) if verdict.passed else None
        return Finding(edit, verdict, old_score, rank)

    return [finding(edit, verdicts[edit.path]) for edit in edits]


def _require_sound_holes(contest: Contest, proposal: Proposal, seed: int) -> None:
    """Raise GolfError if the settings or a changed hole would break the scoreboard."""
    _ = contest.settings
    changes = [it for it in proposal.changes if it.path.startswith(f"{HOLES}/")]
    named = {hole_holding(it.path) for it in changes}
    # A Python hole may import or read any other file there.
    has_helpers = None in named or any(not it.path.endswith(HOLE_SUFFIXES) for it in changes)
    for name in contest.hole_names:
        file = contest.hole_file(name)
        is_reached = has_helpers and file and file.suffix == ".py"
        if file and (name in named or is_reached):
            make_case_set(contest.hole(name), seed)
    # New data that comes with no code to read it was meant as a hole, even if it is not listed.
    if not any(it.path.endswith(".py") for it in changes):
        added = {hole_defined_by(it.path) for it in changes if it.is_new and not it.is_removed}
        for name in sorted(set(filter(None, added)) - set(contest.hole_names)):
            contest.hole(name)
