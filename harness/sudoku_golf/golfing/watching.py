"""What `watch` needs from the disk: an entry's saves, its best version, and the score to beat."""

import os
from collections.abc import Iterator
from pathlib import Path

from ..base.errors import GolfError
from ..base.files import write_whole
from ..contest.folder import find_contest, home_of, load_entry
from ..judge.deciding import judge
from ..model.entry import Entry
from ..model.run import Run


def saves(path: str) -> Iterator[Entry]:
    """The entry as it is now, and again whenever its content has changed."""
    from watchfiles import watch

    last = Entry.load(path)
    yield last
    # The folder is watched, since many editors replace the file. The timeout catches a save that
    # raised no event, as on a network drive or while the last one was being judged.
    for _ in watch(
        os.path.dirname(os.path.realpath(path)),
        watch_filter=None,
        recursive=False,
        debounce=400,
        rust_timeout=500,
        yield_on_timeout=True,
        ignore_permission_denied=True,
    ):
        try:
            entry = Entry.load(path)
        except GolfError:
            continue  # The editor has moved it aside, and will put it back.
        if entry.data and entry.data != last.data:
            yield (last := entry)


def best_path(path: str, run: Run) -> Path:
    """Where the shortest passing version is kept: beside the file, but never inside golf/."""
    home = home_of(path)
    root = home[0].root if home else Path(os.path.abspath(path)).parent
    return root / ".sudoku-golf" / run.hole.name / Path(path).name


def keep_if_best(entry: Entry, run: Run) -> bool:
    """Save a passing entry, unless a passing version at least as short is kept already."""
    path = best_path(entry.path, run)
    kept = load_entry(path)
    if kept.score is not None and kept.score <= (entry.score or 0) and judge(kept, run).passed:
        return False
    write_whole({path: entry.data})
    return True


def leader(path: str, run: Run) -> Entry | None:
    """The shortest passing entry in the contest, other than this file."""
    home = home_of(path)
    contest = home[0] if home else find_contest()
    paths = contest.paths(run.hole) if contest else []
    rivals = [load_entry(other) for other in paths if other.resolve() != Path(path).resolve()]
    rivals.sort(key=lambda rival: rival.score or 0)
    return next((rival for rival in rivals if judge(rival, run).passed), None)
