"""The .sudoku-golf/ folder: the lock that writers take in turn, and every version they replace."""

import hashlib
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ..base.errors import GolfError
from ..base.files import DRAFT, display_path
from .folder import ENTRIES, HOLES, Contest

KEPT = ".sudoku-golf"


@contextmanager
def locked(contest: Contest) -> Iterator[None]:
    """The system releases the lock if its holder is killed, and the next one clears up after it."""
    from filelock import FileLock

    folder = contest.guarded(contest.root / KEPT)
    lock = FileLock(contest.guarded(folder / ".lock"))
    try:
        folder.mkdir(exist_ok=True)
        lock.acquire()
    except OSError as error:
        if os.access(contest.root, os.W_OK):
            raise GolfError(f"cannot lock {display_path(folder)}: {error.strerror}") from None
        yield  # Nothing can be written here, so there is nothing to keep apart.
        return
    try:
        _clear_drafts(contest)
        if not os.path.lexists(folder / ".gitignore"):
            contest.write({folder / ".gitignore": b"*\n"})
        yield
    finally:
        lock.release()


def _clear_drafts(contest: Contest) -> None:
    inner = [contest.root / name for name in (ENTRIES, HOLES, KEPT)]
    listings = [listing for top in inner if contest.holds(top) for listing in os.walk(top)]
    for folder, _, names in [*listings, (str(contest.root), [], os.listdir(contest.root))]:
        for name in filter(DRAFT.fullmatch, names):
            with suppress(OSError):
                os.unlink(os.path.join(folder, name))


def version_files(
    contest: Contest, hole: str, name: str, source: bytes | None, note: bytes | None = None
) -> dict[Path, bytes]:
    """The files that keep one version of an entry, and its note. No other has their names."""
    digest = hashlib.sha256(repr((source, note)).encode()).hexdigest()[:8]
    stem = contest.root / KEPT / hole / "versions" / f"{name[:50]}.{digest}"
    files = {Path(f"{stem}.py"): source, Path(f"{stem}.md"): note}
    return {path: data for path, data in files.items() if data is not None}
