"""Sorts a pull request's changed files into entries, notes and other files."""

import posixpath
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import NamedTuple

from ...base.files import read_file
from ..folder import ENTRIES, HOLES, Contest, folder_of
from ..holes.discover import HOLE_SUFFIXES, JSON_LINES
from ..holes.from_folder import ANSWERS, INPUT, STATEMENT
from ..names import folded
from ..notes import author_of, read_note
from .git import Change, Repository


class Version(NamedTuple):
    """An entry with its note, at one point in time. Either may be missing."""

    source: bytes | None
    note: bytes | None

    @property
    def author(self) -> str:
        return author_of(self.note)


class Edit(NamedTuple):
    """An entry whose source or note is changed."""

    path: str
    hole: str
    existing: Version  # on the base
    now: Version
    is_new: bool
    changes_source: bool


@dataclass(frozen=True)
class Proposal:
    changes: list[Change]
    edits: list[Edit]
    others: list[str]  # the changed files that are neither an entry nor its note
    on_base: Mapping[str, bytes]  # the files in the edits' folders
    new_holes: set[str]  # the holes that the base has in no form

    @property
    def removed(self) -> set[str]:
        return {edit.path for edit in self.edits if edit.now.source is None}

    @property
    def strays(self) -> list[str]:
        there = {change.path for change in self.changes if not change.is_removed}
        under_golf = (path for path in self.others if path.startswith(f"{ENTRIES}/"))
        return [path for path in under_golf if path.endswith(".py") and path in there]

    def rivals(self, path: str) -> dict[str, Version]:
        """Return the base's entries in the same hole as `path`, including `path` if it is there."""
        return {
            other: _version_in(self.on_base, other)
            for other in self.on_base
            if _entry_of(other) == other and posixpath.dirname(other) == posixpath.dirname(path)
        }


def read_proposal(
    contest: Contest, git: Repository, changes: list[Change], start: str, tip: str
) -> Proposal:
    """Return the sorted changes. `start` is the merge base, and `tip` the base's last commit."""
    changed = {change.path for change in changes}
    new = {change.path for change in changes if change.is_new}
    holes = {*contest.hole_names, *filter(None, map(hole_defined_by, changed))}  # removed ones too
    hole_at = {folder_of(name): name for name in holes}
    paths = {
        path for path in map(_entry_of, changed) if path and posixpath.dirname(path) in hole_at
    }
    folders = sorted(set(map(posixpath.dirname, paths)))
    on_base = git.files(tip, folders)
    existing = git.files(start, folders) | on_base

    edits = []
    for path in sorted(paths):
        file = contest.guarded(contest.root / path)
        now = Version(read_file(file) if file.is_file() else None, read_note(file, contest))
        if now.source is not None or path in existing:
            hole = hole_at[posixpath.dirname(path)]
            edits.append(
                Edit(path, hole, _version_in(existing, path), now, path in new, path in changed)
            )
    own = {path for edit in edits for path in (edit.path, note_of(edit.path))}
    old_holes = {folded(hole_defined_by(path) or "") for path in git.paths(start)}
    added = {hole_defined_by(path) for path in new}
    new_holes = {it for it in contest.own_holes if it in added and folded(it) not in old_holes}
    return Proposal(changes, edits, sorted(changed - own), on_base, new_holes)


def note_of(path: str) -> str:
    return path.removesuffix(".py") + ".md"


def hole_defined_by(path: str) -> str | None:
    """Return the hole that a file at this path would make, if no other file had its name."""
    name = hole_holding(path)
    return name if path.count("/") == 1 or path.lower().endswith(INPUT) else None


def hole_holding(path: str) -> str | None:
    """Like hole_defined_by, but the answers and the statement in a hole's folder count too."""
    file = PurePosixPath(path)
    top, *below = file.parts
    if top != HOLES or not below or below[0][0] == "_" or any(it[0] == "." for it in below):
        return None
    if len(below) == 1:
        is_hole = file.suffix in HOLE_SUFFIXES or file.suffix.lower() == JSON_LINES
        return file.stem if is_hole else None
    is_part = file.suffix.lower() in (INPUT, *ANSWERS) or file.name.lower() == STATEMENT
    return below[0] if is_part else None


def _entry_of(path: str) -> str | None:
    """Return the path of the entry that this source or note belongs to, or None."""
    file = PurePosixPath(path)
    is_visible = file.suffix in (".py", ".md") and file.name[0] != "."
    return str(file.with_suffix(".py")) if is_visible else None


def _version_in(files: Mapping[str, bytes], path: str) -> Version:
    return Version(files.get(path), files.get(note_of(path)))
