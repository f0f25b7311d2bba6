"""A contest on disk: where it is, and which entries it holds."""

import os
from dataclasses import dataclass
from pathlib import Path

from ..base.errors import GolfError
from ..base.files import as_shown
from ..model.entry import Entry
from ..sudoku import DRAW, HOLES, Hole


@dataclass(frozen=True)
class Contest:
    root: Path

    def folder(self, hole: Hole) -> Path:
        return self.root / hole.folder

    def paths(self, hole: Hole) -> list[Path]:
        """The hole's .py files by name, less the hidden ones that editors leave."""
        found = [path for path in self.folder(hole).glob("*.py") if not path.name.startswith(".")]
        return sorted((path for path in found if path.is_file()), key=lambda path: path.name)

    def entries(self) -> list[tuple[Entry, Hole]]:
        return [(load_entry(path), hole) for hole in HOLES.values() for path in self.paths(hole)]


def load_entry(path: Path) -> Entry:
    """An entry of the contest. One that cannot be read is invalid, and stops no other."""
    shown = as_shown(path)
    try:
        return Entry.load(shown)
    except GolfError:
        return Entry(shown, b"", None, "the file cannot be read")


def find_contest() -> Contest | None:
    """The nearest folder at or above the working directory that has a golf/."""
    here = Path.cwd()
    return next((Contest(root) for root in (here, *here.parents) if (root / "golf").is_dir()), None)


def require_contest() -> Contest:
    if contest := find_contest():
        return contest
    raise GolfError(
        "there is no golf/ folder here or above; start a contest with: sudoku-golf submit FILE"
    )


def home_of(path: str) -> tuple[Contest, Hole] | None:
    """The contest and hole whose folder holds this file, if any does."""
    folder = Path(os.path.abspath(path)).parent
    for hole in HOLES.values():
        parts = Path(hole.folder).parts
        if folder.parts[-len(parts) :] == parts:
            return Contest(folder.parents[len(parts) - 1]), hole
    return None


def hole_of(path: str, name: str | None = None) -> Hole:
    """The hole that is named, else the one whose folder holds the file, else draw."""
    if name:
        return HOLES[name]
    home = home_of(path)
    return home[1] if home else DRAW
