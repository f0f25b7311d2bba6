"""Sort a change's files by what they are, judge its entries, and gather what is wrong."""

import posixpath
import shlex
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import NamedTuple

from ...base.files import read_file
from ...base.text import listed
from ...model.entry import Entry
from ...model.run import make_run
from ...model.verdict import Trial, Verdict
from ..folder import HOLE_SUFFIXES, HOLES, Contest, folder_of
from ..names import problem_on_windows
from ..notes import golfer, read_note
from ..page import CHART, PAGE
from ..placing import contest_pythons
from ..settings import SETTINGS
from .fair_play import (
    Version,
    copy_problems,
    name_problems,
    note_of,
    ownership_problems,
    version_in,
)
from .git import Change, Repository

Judge = Callable[[list[Trial], bool], list[Verdict]]  # the flag asks for faults to be explained


class Outcome(NamedTuple):
    path: str
    author: str
    verdict: Verdict | None  # None if the entry is removed, or only its note has changed
    old_score: int | None = None
    rank: int | None = None
    is_removed: bool = False


@dataclass
class Review:
    seed: int
    problems: list[str] = field(default_factory=list)  # each a reason not to merge
    outcomes: list[Outcome] = field(default_factory=list)
    other_files: list[str] = field(default_factory=list)
    new_holes: list[str] = field(default_factory=list)
    undo_scoreboard: list[str] = field(default_factory=list)  # commands
    pythons: list[str] = field(default_factory=list)
    missing_pythons: list[str] = field(default_factory=list)


def review(contest: Contest, base: str, login: str | None, seed: int, judge: Judge) -> Review:
    git = Repository(contest.root)
    tip = git.commit(base)
    start = git.merge_base(tip)
    changes = git.changes(start)
    found = Review(seed, problems=list(_file_problems(contest, changes)))
    if any(change.is_link for change in changes):
        return found  # Nothing is read, since anything might be read through it.

    hole_at = {folder_of(name): name for name in contest.hole_names}
    folders = sorted({posixpath.dirname(change.path) for change in changes} & hole_at.keys())
    at_tip = git.files(tip, folders)
    held = git.files(start, folders) | at_tip
    entries = _entries(contest, changes, folders, held)
    changed = {change.path for change in changes}
    found.other_files = sorted(changed - {*entries, *map(note_of, entries)})
    found.new_holes = [c.path for c in changes if c.is_new and _is_hole(c.path)]
    found.undo_scoreboard = _undo_scoreboard(git, changes, start)

    sources = changed & entries.keys()
    if entries and found.undo_scoreboard:
        found.problems.append(
            "The scoreboard came along. It is regenerated after the merge, and in a pull request "
            "it conflicts with every other. The command below undoes that."
        )
    if sources and (terms := _changed_terms(changes, has_new_hole=bool(found.new_holes))):
        found.problems.append(
            f"It changes entries together with {listed(terms[:5])}, by which entries are judged. "
            "Send that as a pull request of its own."
        )
        return found

    gone = {path for path, now in entries.items() if now.source is None}
    new = {change.path for change in changes if change.is_new}
    for path, now in entries.items():
        if login:
            found.problems += ownership_problems(path, version_in(held, path), now, login)
        if path in new:
            found.problems += name_problems(path, {*at_tip, *entries} - gone)
        if path in new and at_tip.get(path, now.source) != now.source:
            found.problems.append(f"{path} has been taken on {base} since; choose another name.")
        if path in gone or path not in sources:
            found.outcomes.append(
                Outcome(
                    path, now.author or version_in(held, path).author, None, is_removed=path in gone
                )
            )

    # A new hole's code runs in this process, so the other holes' entries are judged before it.
    fresh = {PurePosixPath(path).stem for path in found.new_holes}
    for folder in sorted(folders, key=lambda folder: hole_at[folder] in fresh):
        own = {p: entries[p] for p in sorted(sources - gone) if posixpath.dirname(p) == folder}
        on_base = {p: data for p, data in at_tip.items() if posixpath.dirname(p) == folder}
        if own:
            _judge_hole(found, contest, hole_at[folder], own, on_base, gone, login, judge)
    _require_sound_holes(contest, changed, seed)
    return found


def _file_problems(contest: Contest, changes: list[Change]) -> Iterator[str]:
    for path, is_new, is_link in changes:
        if is_link:
            yield f"{path} is a link. A contest holds only real files."
        for part in path.split("/") if is_new else ():
            if part != ".." and (problem := problem_on_windows(part)):
                yield f"The name of {path} {problem}. Choose another."


def _entries(
    contest: Contest, changes: list[Change], folders: list[str], held: dict[str, bytes]
) -> dict[str, Version]:
    """Each entry whose source or note is changed, as it is now."""
    entries = {}
    for change in changes:
        file = PurePosixPath(change.path)
        if str(file.parent) in folders and file.suffix in (".py", ".md") and file.name[0] != ".":
            path = str(file.with_suffix(".py"))
            on_disk = contest.guarded(contest.root / path)
            source = read_file(on_disk) if on_disk.is_file() else None
            if source is not None or path in held:
                entries[path] = Version(source, read_note(on_disk, contest))
    return entries


def _is_hole(path: str) -> bool:
    file = PurePosixPath(path)
    return str(file.parent) == HOLES and file.suffix in HOLE_SUFFIXES and file.name[0] not in "._"


def _changed_terms(changes: list[Change], has_new_hole: bool) -> list[str]:
    """The settings and the existing holes. A new helper is theirs too, unless a hole brings it."""
    return [
        path
        for path, is_new, _ in changes
        if path == SETTINGS or (path.startswith(f"{HOLES}/") and not (is_new and has_new_hole))
    ]


def _undo_scoreboard(git: Repository, changes: list[Change], start: str) -> list[str]:
    pages = [change for change in changes if change.path in (PAGE, CHART)]
    loose = [page.path for page in pages if page.is_new and not git.is_tracked(page.path)]
    known = [page.path for page in pages if page.path not in loose]
    commands = [
        ["git", "restore", f"--source={start[:12]}", "--staged", "--worktree", *known]
        * bool(known),
        ["git", "clean", "--force", *loose] * bool(loose),
    ]
    return [shlex.join(words) for words in commands if words]


def _judge_hole(
    found: Review,
    contest: Contest,
    name: str,
    entries: dict[str, Version],
    on_base: dict[str, bytes],
    gone: set[str],
    login: str | None,
    judge: Judge,
) -> None:
    run = make_run(contest.hole(name), found.seed)
    pythons, found.missing_pythons = contest_pythons(contest)
    found.pythons = [python.version for python in pythons]

    def load(files: Iterable[tuple[str, bytes | None]]) -> dict[str, Entry]:
        sources = (
            (path, data) for path, data in files if path.endswith(".py") and "/." not in path
        )
        return {
            path: Entry.from_bytes(data or b"", path, run.hole.source) for path, data in sources
        }

    old, new = load(on_base.items()), load((path, now.source) for path, now in entries.items())
    verdicts = {}
    for path, entry in new.items():
        each = judge([Trial(entry, run, python) for python in pythons], True)
        verdicts[path] = next((verdict for verdict in each if not verdict.passed), each[0])
        if not verdicts[path].passed:
            found.problems.append(f"{path} does not pass. Its report is below.")
        if entry.text is not None and (path not in old or old[path].counted != entry.counted):
            who = golfer(login or entries[path].author)
            found.problems += copy_problems(path, entry, who, on_base, gone)

    # Only a rival that is shorter can change a rank, so no other is judged.
    scores = [verdict.entry.score or 0 for verdict in verdicts.values() if verdict.passed]
    stay = (entry for path, entry in old.items() if path not in gone and path not in new)
    ahead = [Trial(it, run, pythons[0]) for it in stay if (it.score or 0) < max(scores, default=0)]
    scores += [verdict.entry.score or 0 for verdict in judge(ahead, False) if verdict.passed]
    for path, verdict in verdicts.items():
        rank = 1 + sum(score < (verdict.entry.score or 0) for score in scores)
        old_score = old[path].score if path in old else None
        outcome = Outcome(
            path, entries[path].author, verdict, old_score, rank if verdict.passed else None
        )
        found.outcomes.append(outcome)


def _require_sound_holes(contest: Contest, changed: set[str], seed: int) -> None:
    """Settings or a hole that would break the scoreboard are an error before the merge."""
    _ = contest.settings
    has_helper = any(path.startswith(f"{HOLES}/") and not _is_hole(path) for path in changed)
    for name in contest.hole_names:
        file = contest.hole_file(name)
        if file and (f"{HOLES}/{file.name}" in changed or (has_helper and file.suffix == ".py")):
            make_run(contest.hole(name), seed)
