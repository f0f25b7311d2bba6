"""Checks that a pull request is fair to other golfers. Each problem found is a message."""

from collections.abc import Iterable, Iterator
from pathlib import PurePosixPath

from ...base.text import listed
from ...model.hole import LoadedHole
from ...source.reading import read_entry
from ...sudoku import BUILT_IN
from ..admission import are_different_golfers, case_clash, is_same_text
from ..folder import HOLES
from ..names import problem_on_windows, short
from ..notes import author_key
from ..settings import SETTINGS
from .git import Change
from .proposal import Edit, Proposal, hole_holding, note_of


def file_problems(changes: list[Change], on_base: Iterable[str]) -> Iterator[str]:
    """Yield a message for each link, and each name that some system could not check out."""
    new = [change.path for change in changes if change.is_new]
    staying = {*on_base, *new} - {change.path for change in changes if change.is_removed}
    parts = {part for path in staying for part in _with_folders(path)}

    for change in changes:
        if change.is_link:
            yield f"{change.path} is a link. A contest holds only real files."
    for part in sorted({part for path in new for part in _with_folders(path)}):
        name = part.rpartition("/")[2]
        if name != ".." and (problem := problem_on_windows(name)):
            yield f"The name of {part} {problem}. Choose another."
        if twin := case_clash(part, parts):
            yield (
                f"{part} differs from {twin} only by letter case, which is the same file on "
                "macOS and Windows. Choose another name."
            )


def _with_folders(path: str) -> list[str]:
    return [path, *map(str, PurePosixPath(path).parents[:-1])]


def changed_terms(proposal: Proposal) -> str | None:
    """Return a message if entries change together with the settings or an existing hole.

    A new helper file in holes/ counts too, since an existing hole might import it.
    """
    holes = {edit.hole for edit in proposal.edits if edit.changes_source}
    is_self_contained = holes <= proposal.new_holes | BUILT_IN.keys() and proposal.new_holes

    def is_harmless(change: Change) -> bool:
        is_in_new_hole = hole_holding(change.path) in proposal.new_holes
        return change.is_new and bool(is_in_new_hole or is_self_contained)

    terms = [
        change.path
        for change in proposal.changes
        if change.path == SETTINGS
        or (change.path.startswith(f"{HOLES}/") and not is_harmless(change))
    ]
    if not (holes and terms):
        return None
    return (
        f"It changes entries together with {listed(terms[:5])}, by which entries are judged. "
        "Send that as a pull request of its own."
    )


def ownership_problem(edit: Edit, login: str | None) -> str | None:
    path, old, now = edit.path, edit.existing, edit.now
    if are_different_golfers(old.author, login):
        deed = "changes its note" if not edit.changes_source else "changes it"
        return (
            f"{path} is by {short(old.author)}, and this pull request, by {login}, "
            f"{'removes it' if now.source is None else deed}. "
            "Leave it as it is, and give your own entry another name."
        )
    if are_different_golfers(now.author, login):
        return (
            f"{note_of(path)} names {short(now.author)}, but this pull request is by {login}. "
            f'If the entry is yours, write "Author: {login}" or "Author: Your Name (@{login})".'
        )
    if edit.is_new and old.source not in (None, now.source):
        return (
            f"{path} has come to the base since this branch began. If it is yours, merge the base "
            "into this branch first. If not, choose another name."
        )
    return None


def copy_problem(edit: Edit, proposal: Proposal, hole: LoadedHole, login: str | None) -> str | None:
    def is_copy_of(source: bytes | None) -> bool:
        return is_same_text(own, read_entry(source or b"", source=hole.rules.source))

    own = read_entry(edit.now.source or b"", source=hole.rules.source)
    if is_copy_of(edit.existing.source):
        return None
    for other, rival in proposal.rivals(edit.path).items():
        is_same_golfer = author_key(rival.author) == author_key(login or edit.now.author)
        is_renamed = is_same_golfer if rival.author else other in proposal.removed
        if is_copy_of(rival.source) and not is_renamed:
            return (
                f"{edit.path} has the same text as {other}, by "
                f"{short(rival.author) or 'an unnamed golfer'}. An entry has to be your own work."
            )
    return None
