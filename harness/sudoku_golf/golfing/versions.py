"""A golfer's own versions: the best so far, those that are replaced, and the score to beat."""

import os
from pathlib import Path

from ..base.errors import Refusal
from ..base.files import read_file, write_whole
from ..contest.backups import KEPT, locked, version_files
from ..contest.folder import Contest
from ..contest.locate import Placed, home_of
from ..judge.cache import judge_cached
from ..model.entry import Entry
from ..model.verdict import Job


def _keeper(path: str) -> Contest:
    """The folder that keeps this file's versions: its own, but never one inside golf/."""
    home = home_of(path)
    return home[0] if home else Contest(Path(os.path.abspath(path)).parent)


def _passes(entry: Entry, like: Job) -> bool:
    [verdict] = judge_cached([like._replace(entry=entry)])
    return verdict.passed


def keep_if_best(entry: Entry, like: Job) -> list[Path]:
    """Keep a passing entry, unless a passing version at least as short is kept already.

    Returns where it is kept, and then where the best before it has gone.
    """
    keeper, hole, file = _keeper(entry.path), like.run.hole, Path(entry.path)
    path = keeper.guarded(keeper.root / KEPT / hole.name / file.name)
    with locked(keeper):
        best = keeper.entry(path).under(hole.source)
        if best.score is not None and best.score <= (entry.score or 0) and _passes(best, like):
            return []
        earlier = read_file(path) if path.is_file() else None
        files = version_files(keeper, hole.name, file.stem, earlier)
        keeper.write(files | {path: entry.data})
    return [path, *files]


def rewrite(placed: Placed, data: bytes) -> Path:
    """Replace the entry's file. Returns where the old version is kept."""
    entry, contest, hole = placed
    keeper, path = _keeper(entry.path), Path(os.path.abspath(entry.path))
    if path.is_relative_to(contest.root) and contest.is_started:
        contest.guarded(path)
    with locked(keeper):
        if read_file(path) != entry.data:
            raise Refusal(
                f"{entry.path} changed while it was being trimmed, so it was left as it is"
            )
        files = version_files(keeper, hole, path.stem, entry.data)
        keeper.write(files)
        write_whole({path: data})
    return next(iter(files))


def leader(placed: Placed, like: Job) -> Entry | None:
    """The shortest passing entry in the contest, other than this file."""
    entry, contest, hole = placed
    others = [path for path in contest.paths(hole) if path.resolve() != Path(entry.path).resolve()]
    rivals = [contest.entry(path).under(like.run.hole.source) for path in others]
    rivals.sort(key=lambda rival: rival.score or 0)
    return next((rival for rival in rivals if _passes(rival, like)), None)
