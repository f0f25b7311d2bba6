"""Which contest and hole an entry belongs to, and the trials that follow from that."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from ..model.entry import Entry
from ..model.python import OWN_PYTHON, SUPPORTED, Python
from ..model.run import CaseSet, make_case_set
from ..model.verdict import Job
from ..runtime.python.discover import find_python
from .folder import ENTRIES, Contest, current_contest


class Placed(NamedTuple):
    entry: Entry
    contest: Contest
    hole: str


def home_of(path: str) -> tuple[Contest, str] | None:
    """The contest whose golf/ holds this file, if any does, and the name of its folder's hole."""
    folder = Path(os.path.abspath(path)).parent
    if os.path.isdir(folder / ENTRIES):
        return None  # It is a contest's root, whatever it is called.
    if folder.name == ENTRIES:
        return Contest(folder.parent), "draw"
    if folder.parent.name == ENTRIES and not os.path.isdir(folder.parent / ENTRIES):
        return Contest(folder.parent.parent), folder.name
    return None


def implied_hole(path: str, contest: Contest) -> str:
    """The hole of the file's folder, else the contest's default."""
    home = home_of(path)
    return home[1] if home and home[1] in contest.hole_names else contest.settings.default_hole


def load_named(path: str) -> Entry:
    if home := home_of(path):
        home[0].guarded(Path(path))
    return Entry.load(path)


def place(path: str, hole: str | None = None, contest: Contest | None = None) -> Placed:
    """A file that the user names."""
    contest = contest or contest_for(path, hole, current_contest())
    return Placed(load_named(path), contest, hole or implied_hole(path, contest))


def contest_for(path: str, hole: str | None, current: Contest) -> Contest:
    """The contest of the file's own folder comes before the current one, if it has the hole."""
    home = home_of(path)
    if home and home[0] != current and (hole or home[1]) in home[0].hole_names:
        return home[0]
    return current


def entries_of(contest: Contest, holes: Iterable[str] | None = None) -> list[Placed]:
    if holes is None:
        holes = contest.hole_names
        for hole in holes:  # A clash of names would else hide a hole's entries.
            contest.hole_file(hole)
    return [
        Placed(contest.entry(path), contest, hole) for hole in holes for path in contest.paths(hole)
    ]


def trials(
    entries: Sequence[Placed], seed: int, count: int | None = None, pythons: Sequence[Python] = ()
) -> Iterator[Job]:
    """A hole is loaded when its first entry is due, and its cases let go after its last."""
    left = Counter((contest, hole) for _, contest, hole in entries)
    runs: dict[tuple[Contest, str], CaseSet] = {}
    for entry, contest, hole in entries:
        key = contest, hole
        if key not in runs:
            runs[key] = make_case_set(contest.hole(hole), seed, count)
        left[key] -= 1
        run = runs[key] if left[key] else runs.pop(key)
        for python in pythons or [main_python(contest)]:
            yield Job(entry.under(run.hole.source), run, python)


def trial_of(placed: Placed, seed: int) -> Job:
    return next(trials([placed], seed))


def main_python(contest: Contest) -> Python:
    """The one that runs the bench, unless the contest leaves it out and another is installed."""
    versions = contest.settings.pythons
    if versions is SUPPORTED or OWN_PYTHON.version in versions:
        return OWN_PYTHON
    found = next(filter(None, map(find_python, sorted(versions))), OWN_PYTHON)
    return found._replace(option=None)


def contest_pythons(contest: Contest) -> tuple[list[Python], list[str]]:
    """Those that an entry must pass on, the main one first, and the versions not installed."""
    main = main_python(contest)
    others = {
        version: find_python(version)
        for version in sorted(contest.settings.pythons)
        if version != main.version
    }
    missing = [version for version, python in others.items() if python is None]
    return [main, *filter(None, others.values())], missing
