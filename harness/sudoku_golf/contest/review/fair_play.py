"""Whose entry is whose: what one golfer's pull request may not do to the others."""

import posixpath
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from ...model.entry import Entry
from ..names import folded
from ..notes import author_of, golfer
from ..tables import short


class Version(NamedTuple):
    """An entry with its note, at one point in time. Either may be missing."""

    source: bytes | None
    note: bytes | None

    @property
    def author(self) -> str:
        return author_of(self.note)


def version_in(files: Mapping[str, bytes], path: str) -> Version:
    return Version(files.get(path), files.get(note_of(path)))


def note_of(path: str) -> str:
    return path.removesuffix(".py") + ".md"


def ownership_problems(path: str, held: Version, now: Version, login: str) -> Iterator[str]:
    who = golfer(login)
    if held.author and golfer(held.author) != who:
        if held.source is not None and now.source is None:
            deed = "removes it"
        else:
            deed = "changes its note" if now.source == held.source else "changes it"
        yield (
            f"{path} is by {short(held.author)}, and this pull request, by {login}, {deed}. "
            "Leave it as it is, and give your own entry another name."
        )
    elif now.author and golfer(now.author) != who:
        yield (
            f"{note_of(path)} names {short(now.author)}, but this pull request is by {login}. "
            f'If the entry is yours, write "Author: {login}" or "Author: Your Name (@{login})".'
        )


def copy_problems(
    path: str, entry: Entry, who: str, on_base: Mapping[str, bytes], gone: set[str]
) -> Iterator[str]:
    """`on_base` holds the hole's files, and `gone` those that the change removes."""
    source = "bytes" if entry.is_raw else "utf-8"
    for other, data in on_base.items():
        if other == path or not other.endswith(".py"):
            continue
        if entry.counted.rstrip() != Entry.from_bytes(data, other, source).counted.rstrip():
            continue
        owner = version_in(on_base, other).author
        if golfer(owner) == who if owner else other in gone:
            continue  # It is the golfer's own, under a new name.
        yield (
            f"{path} has the same text as {other}, by {short(owner) or 'an unnamed golfer'}. "
            "An entry has to be your own work."
        )
        return


def name_problems(path: str, neighbours: set[str]) -> Iterator[str]:
    for other in sorted(neighbours - {path}):
        if folded(other) == folded(path):
            yield (
                f"{path} differs from {posixpath.basename(other)} only by letter case, which is "
                "the same file on macOS and Windows. Choose another name."
            )
