"""Judges an entry and puts it into a contest. Whatever it replaces is backed up."""

import os
import re
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import NamedTuple

from ..base.errors import GolfError, Refusal
from ..base.files import display_path, read_file
from ..judge.plan import fresh_seed
from ..model.verdict import Verdict
from .admission import EntryFailed, Exam, are_different_golfers, case_clash, exam_for, is_same_text
from .backups import backup_files, locked
from .judging import SCOREBOARD_SEED, judge_files
from .locate import EntryFile, entries_of, stored_file
from .names import folded, problem_with, short
from .notes import author_key, author_of, read_note, with_author
from .scoreboard import require_no_foreign_page, row_for, rows_for, scoreboard_files
from .scoreboard.standings import Row, Standings, standings


def destination(folder: Path, name: str) -> Path:
    """Return the file for an entry of this name. Raises GolfError if the name will not do."""
    name = name.removesuffix(".py")
    if problem := problem_with(name):
        raise GolfError(f"the name {name!r} {problem}; choose another with --name")
    existing = os.listdir(folder) if folder.is_dir() else []
    for file in (f"{name}.py", f"{name}.md"):
        if (folder / file).is_symlink():
            raise GolfError(f"{file} is a link, which submit will not write through")
        if other := case_clash(file, existing):
            raise GolfError(
                f"the name {name!r} differs from {other} only by letter case, which is the same "
                "file on macOS and Windows; choose another with --name"
            )
    return folder / f"{name}.py"


class Receipt(NamedTuple):
    target: Path
    row: Row
    tables: list[Standings]
    exam: Exam
    copies: list[Row]  # the other entries with the same text
    replaced_author: str
    backups: list[Path]  # where the replaced version now is
    left_note: bool  # whether the note beside the file was not copied


@dataclass(frozen=True)
class Submission:
    file: EntryFile
    name: str
    author: str | None
    force: bool

    @property
    def target(self) -> Path:
        contest = self.file.contest
        return destination(contest.guarded(contest.folder(self.file.hole)), self.name)

    def carry_out(self) -> Receipt:
        """Judge the entry and store it. A Refusal leaves everything as it was."""
        contest, target = self.file.contest, self.target
        require_no_foreign_page(contest)
        exam = exam_for(contest, self.file.hole, fresh_seed())
        if not (verdict := exam.judge(self.file.entry(exam.fresh.hole))).passed:
            raise EntryFailed(verdict)
        self._require_right_to_replace(verdict)  # A refusal leaves not even a lock behind.
        with locked(contest):
            self._require_right_to_replace(verdict)
            old = read_file(target) if target.is_file() else None
            old_note, brought = read_note(target), self._brought_note()
            note = self._note(old_note, brought)
            row, rivals = row_for(verdict, target, note), self._rivals(exam)
            tables = standings([row, *rivals], contest.hole_names)

            is_loss = old not in (None, verdict.entry.data) or old_note not in (None, note)
            backups = backup_files(contest, row.hole.name, target, old, old_note) if is_loss else {}
            files = backups | ({} if note is None else {target.with_suffix(".md"): note})
            files[target] = verdict.entry.data
            if contest.settings.submit_writes_scoreboard:
                files |= scoreboard_files(contest, tables)
            contest.write(files)
        is_other_note = None not in (brought, old_note) and brought != old_note
        left_note = is_other_note and not self._drops_old_note(old_note, brought)
        same_hole = (rival for rival in rivals if rival.hole.name == row.hole.name)
        copies = [rival for rival in same_hole if is_same_text(row.entry, rival.entry)]
        return Receipt(
            target, row, tables, exam, copies, author_of(old_note), list(backups), left_note
        )

    def _rivals(self, exam: Exam) -> list[Row]:
        """Judge the other entries that the rank, or the page if it is written, depends on."""
        contest, target = self.file.contest, self.target
        holes = None if contest.settings.submit_writes_scoreboard else [self.file.hole]
        files = [
            it for it in entries_of(contest, holes) if Path(os.path.abspath(it.path)) != target
        ]
        verdicts = judge_files(files, SCOREBOARD_SEED, use_cache=True, built=exam.ranking)
        return rows_for(contest, verdicts)

    def _brought_note(self) -> bytes | None:
        path, contest = Path(os.path.abspath(self.file.path)), self.file.contest
        return read_note(path, contest if path.is_relative_to(contest.root) else None)

    def _claimed_author(self, brought: bytes | None) -> str:
        """Return the author as it would be read back from the note."""
        return author_of(with_author(None, "", self.author) if self.author else brought)

    def _drops_old_note(self, old_note: bytes | None, brought: bytes | None) -> bool:
        """Return true if --force should drop the old note with the old entry."""
        author = author_key(self._claimed_author(brought))
        return (
            self.force
            and bool(author)
            and (bool(brought) or author != author_key(author_of(old_note)))
        )

    def _note(self, old_note: bytes | None, brought: bytes | None) -> bytes | None:
        note = brought if self._drops_old_note(old_note, brought) else old_note or brought
        author = self.author or ("" if author_of(note) else author_of(brought))
        return with_author(note, self.target.stem, author) if author else note

    def _require_right_to_replace(self, verdict: Verdict) -> None:
        target, entry = self.target, verdict.entry
        if self.force:
            return
        owner, author = author_of(read_note(target)), self._claimed_author(self._brought_note())
        if are_different_golfers(owner, author):
            raise Refusal(
                f"{display_path(target)} is by {short(owner)}, not by {short(author)}; "
                f"submit yours with --name {_free_name(target, author)}, "
                "or if that is you, give the author as it stands there"
            )
        if not target.exists() or target.samefile(entry.path):
            return
        old = stored_file(self.file.contest, self.file.hole, target).entry(verdict.hole)
        if entry.score >= old.score:
            size = f" with {old.score} bytes" if old.score else ""
            raise Refusal(
                f"{old.path} is there already{size}, and {entry.score} is not shorter; "
                "choose another --name, or replace it with --force"
            )


def _free_name(target: Path, author: str) -> str:
    taken = {folded(Path(name).stem) for name in os.listdir(target.parent)}
    base = (
        re.sub(r"\W+", "_", f"{target.stem[:25]}_{author_key(author)[:20]}").strip("_") or "entry"
    )
    names = (f"{base}_{number}" if number > 1 else base for number in count(1))
    return next(name for name in names if folded(name) not in taken)
