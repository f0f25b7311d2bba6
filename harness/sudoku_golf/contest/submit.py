"""Put a passing entry into a contest, and lose nothing that was there."""

import os
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import NamedTuple

from ..base.errors import GolfError, Refusal
from ..base.files import display_path, read_file
from ..model.verdict import Verdict
from .backups import locked, version_files
from .folder import Contest, find_contest
from .locate import Placed, entries_of
from .names import folded, problem_with
from .notes import author_key, author_of, read_note, with_author
from .scoreboard.files import row_for, rows_for, scoreboard_files
from .scoreboard.markdown import CHART, PAGE
from .scoreboard.standings import Row, Standings, standings
from .scoreboard.terminal import short


def contest_to_enter() -> Contest:
    """The current one. With none, one starts in the working directory if it overwrites nothing."""
    in_the_way = [name for name in (PAGE, CHART) if os.path.lexists(name)]
    if contest := find_contest():  # This comes second, as another submit may be starting one.
        return contest
    if in_the_way:
        raise GolfError(f"a new contest here would overwrite {in_the_way[0]}; move that file first")
    return Contest(Path.cwd())


def destination(folder: Path, name: str) -> Path:
    """The file for an entry of this name, which is in `folder` and collides with no other."""
    name = name.removesuffix(".py")
    if problem := problem_with(name):
        raise GolfError(f"the name {name!r} {problem}; choose another with --name")
    own = (f"{name}.py", f"{name}.md")
    for other in os.listdir(folder) if folder.is_dir() else []:
        if other in own and (folder / other).is_symlink():
            raise GolfError(f"{other} is a link, which submit will not write through")
        if other not in own and folded(other) in map(folded, own):
            raise GolfError(
                f"the name {name!r} differs from {other} only by letter case, which is the same "
                "file on macOS and Windows; choose another with --name"
            )
    return folder / own[0]


class Receipt(NamedTuple):
    row: Row
    tables: list[Standings]
    replaced_author: str
    kept: list[Path]  # where the version that it replaced now is
    left_note: bool  # whether the note beside the file was not copied


@dataclass(frozen=True)
class Submission:
    placed: Placed
    name: str
    author: str | None
    force: bool

    @property
    def target(self) -> Path:
        _, contest, hole = self.placed
        return destination(contest.guarded(contest.folder(hole)), self.name)

    def carry_out(
        self, verdict: Verdict, judge: Callable[[Sequence[Placed]], list[Verdict]]
    ) -> Receipt:
        """`verdict` is the entry's pass on the scoreboard's seed, and `judge` gives the others'."""
        _, contest, hole = self.placed
        self._require_right_to_replace(verdict)  # A refusal leaves not even a lock behind.
        with locked(contest):
            self._require_right_to_replace(verdict)
            target, writes_page = self.target, contest.settings.submit_writes_scoreboard
            held = read_file(target) if target.is_file() else None
            held_note, brought = read_note(target), self._brought_note()
            note = self._note(held_note, brought)
            row = row_for(verdict, target, note)

            rivals = entries_of(contest, None if writes_page else [hole])
            others = [it for it in rivals if Path(os.path.abspath(it.entry.path)) != target]
            rows = [row, *rows_for(contest, judge(others))]
            order = {name: at for at, name in enumerate(contest.hole_names)}
            tables = standings(sorted(rows, key=lambda row: order[row.hole.name]))

            loses = held not in (None, verdict.entry.data) or held_note not in (None, note)
            kept = version_files(contest, hole, target.stem, held, held_note) if loses else {}
            files = kept | ({} if note is None else {target.with_suffix(".md"): note})
            files[target] = verdict.entry.data
            contest.write(files | (scoreboard_files(contest, tables) if writes_page else {}))
        is_other_note = None not in (brought, held_note) and brought != held_note
        left_note = is_other_note and not self._takes_over(held_note, brought)
        return Receipt(row, tables, author_of(held_note), list(kept), left_note)

    def _brought_note(self) -> bytes | None:
        path, contest = Path(os.path.abspath(self.placed.entry.path)), self.placed.contest
        return read_note(path, contest if path.is_relative_to(contest.root) else None)

    def _claimed_author(self, brought: bytes | None) -> str:
        """As a note would give it back."""
        return author_of(with_author(None, "", self.author) if self.author else brought)

    def _takes_over(self, held_note: bytes | None, brought: bytes | None) -> bool:
        """Whether the held note goes with the held entry, as it tells of that one's tricks."""
        author = author_key(self._claimed_author(brought))
        return (
            self.force
            and bool(author)
            and (bool(brought) or author != author_key(author_of(held_note)))
        )

    def _note(self, held_note: bytes | None, brought: bytes | None) -> bytes | None:
        note = brought if self._takes_over(held_note, brought) else held_note or brought
        author = self.author or ("" if author_of(note) else author_of(brought))
        return with_author(note, self.target.stem, author) if author else note

    def _require_right_to_replace(self, verdict: Verdict) -> None:
        target, entry = self.target, verdict.entry
        if self.force:
            return
        owner, author = author_of(read_note(target)), self._claimed_author(self._brought_note())
        if owner and author and author_key(owner) != author_key(author):
            raise Refusal(
                f"{display_path(target)} is by {short(owner)}, not by {short(author)}; "
                f"submit yours with --name {_free_name(target, author)}, "
                "or if that is you, give the author as it stands there"
            )
        if not target.exists() or target.samefile(entry.path):
            return
        held = self.placed.contest.entry(target).under(verdict.hole.source)
        if held.score is None or (entry.score or 0) >= held.score:
            size = f" with {held.score} bytes" if held.score else ""
            raise Refusal(
                f"{held.path} is there already{size}, and {entry.score} is not shorter; "
                "choose another --name, or replace it with --force"
            )


def _free_name(target: Path, author: str) -> str:
    taken = {folded(Path(name).stem) for name in os.listdir(target.parent)}
    base = (
        re.sub(r"\W+", "_", f"{target.stem[:25]}_{author_key(author)[:20]}").strip("_") or "entry"
    )
    names = (f"{base}_{number}" if number > 1 else base for number in count(1))
    return next(name for name in names if folded(name) not in taken)
