"""Chooses the file for an entry, and finds whose a name is."""

import os
from itertools import count
from pathlib import Path

from ..contest import Contest
from ..core.errors import GolfError
from ..core.files import read_file
from ..core.formats import plain_name, problem_with, stem_of
from .admission import are_different_golfers, case_clash, owners_of


def destination(folder: Path, name: str, ending: str = ".py") -> Path:
    """Return the file for an entry of this name. Raises GolfError if the name will not do."""
    name = plain_name(name).removesuffix(plain_name(ending))
    if problem := problem_with(name):
        raise GolfError(f"the name {name!r} {problem}; choose another with --name")
    existing = os.listdir(folder) if folder.is_dir() else []
    for file in (name + ending, name + plain_name(ending), f"{name}.md"):
        if (folder / file).is_symlink():
            raise GolfError(f"{file} is a link, which submit will not write through")
        if other := case_clash(file, existing):
            raise GolfError(
                f"the name {name!r} differs from {other} only by letter case, which is the same "
                "file on macOS and Windows; choose another with --name"
            )
    return folder / (name + ending)


def owners_in(contest: Contest, target: Path) -> list[str]:
    """Return the authors who have this file's name."""
    stem = stem_of(target.name)
    near = [it for it in contest.listing(target.parent) if it.name.startswith(stem)]
    readable = [it for it in near if contest.contains(it) and it.is_file()]
    return owners_of(target.name, {it.name: read_file(it) for it in readable})


def is_nobodys(contest: Contest, target: Path) -> bool:
    """Return true if other files have this name, and no author. A ticket may not adopt those."""
    stems = [stem_of(path.name) for path in contest.listing(target.parent)]
    return stem_of(target.name) in stems and not (target.exists() or owners_in(contest, target))


def free_name(
    contest: Contest, folder: Path, wanted: str, author: str, ticket_ending: str | None = None
) -> str:
    """Return the first of NAME, NAME_2, NAME_3 and so on that is unused, or is this author's."""
    stems = [stem_of(path.name) for path in contest.listing(folder)]
    for name in (f"{wanted}_{n}" if n > 1 else wanted for n in count(1)):
        twin = None if name in stems else case_clash(name, stems)
        owners = owners_in(contest, folder / f"{twin or name}.md")
        if any(are_different_golfers(owner, author) for owner in owners) or (twin and not owners):
            continue
        if not (ticket_ending and is_nobodys(contest, folder / (name + ticket_ending))):
            break
    return twin or name
