"""Judges an entry and puts it into a contest, sealed if its hole asks for that.

Whatever it replaces is backed up.
"""

import os
import re
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cached_property
from itertools import count
from pathlib import Path
from typing import NamedTuple

from ..contest.backups import backup_files, locked
from ..contest.judging import SCOREBOARD_SEED, judge_files
from ..contest.locate import EntryFile, entries_of, stored_file
from ..contest.names import SEALED, as_utf8, folded, plain_name, problem_with, short, stem_of
from ..contest.notes import author_key, author_of, read_note, with_author
from ..contest.sealing import Label, read_sealed, seal
from ..core.errors import GolfError, Refusal
from ..core.files import display_path, read_file
from ..core.judge.plan import fresh_seed
from ..core.model.entry import Entry
from ..core.model.verdict import Verdict
from ..runtime import can_run
from ..scoreboard import require_no_foreign_page, row_for, rows_for, scoreboard_files
from ..scoreboard.standings import Row, Standings, standings
from .admission import (
    EntryFailed,
    Exam,
    are_different_golfers,
    case_clash,
    deadline_problem,
    exam_for,
    is_same_text,
    owners_of,
)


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


class Receipt(NamedTuple):
    target: Path
    row: Row
    tables: list[Standings]
    exam: Exam
    copies: list[Row]  # the other entries with the same text
    replaced_author: str
    backups: list[Path]  # where the replaced version now is
    plain_copy: list[Path]  # of a sealed entry and its note
    left_note: bool  # whether the note beside the file was not copied
    is_credit_inherited: bool  # whether new code has gone under the old author's name, unasked
    is_claim_no_less: bool  # whether it has replaced a sealed file that claimed as little
    unjudged: list[EntryFile]  # the rivals that cannot run here, and are left out of the rank


@dataclass(frozen=True)
class Submission:
    file: EntryFile
    name: str | None
    author: str | None
    force: bool

    def carry_out(self) -> Receipt:
        """Judge the entry and store it. A Refusal leaves everything as it was."""
        contest, hole = self.file.contest, self.file.hole
        require_no_foreign_page(contest)
        if problem := deadline_problem(contest.settings, hole, datetime.now(UTC)):
            raise Refusal(f"{problem}; nothing was submitted")
        target = self._target()
        exam = exam_for(contest, hole, fresh_seed())
        if not (verdict := exam.judge(self.file.entry(exam.fresh.hole))).passed:
            raise EntryFailed(verdict)
        self._require_right_to_replace(verdict)  # A refusal leaves not even a lock behind.
        with locked(contest):
            self._require_right_to_replace(verdict)
            return self._store(verdict, exam, target)

    def _store(self, verdict: Verdict, exam: Exam, target: Path) -> Receipt:
        contest, hole, entry = self.file.contest, self.file.hole, verdict.entry
        old = read_file(target) if target.is_file() else None
        old_author = next(iter(self._owners(target)), "")
        old_note = None if self._is_sealed else read_note(target)
        note, plain_copy = self._note(target, old_note), {}
        if self._is_sealed:
            plain = Path(plain_name(str(target)))
            plain_copy = backup_files(contest, hole, plain, entry.data, note)
            verdict, note = verdict._replace(entry=self._sealed(entry, plain, note)), None
        row, (rivals, unjudged) = row_for(verdict, target, note), self._rivals(exam, target)
        tables = standings([row, *rivals], contest.hole_names)

        is_new_code = old not in (None, row.entry.data)
        is_loss = is_new_code or old_note not in (None, note)
        backups = backup_files(contest, hole, target, old, old_note) if is_loss else {}
        files = plain_copy | backups | ({} if note is None else {target.with_suffix(".md"): note})
        files[target] = row.entry.data
        if contest.settings.submit_writes_scoreboard:
            files |= scoreboard_files(contest, tables)
        contest.write(files)

        old_claim = read_sealed(old) if self._is_sealed else None
        same_hole = (rival for rival in rivals if rival.hole.name == hole)
        is_other_note = None not in (self._brought, old_note) and self._brought != old_note
        return Receipt(
            target,
            row,
            tables,
            exam,
            copies=[rival for rival in same_hole if is_same_text(entry, rival.entry)],
            replaced_author=old_author,
            backups=list(backups),
            plain_copy=list(plain_copy),
            left_note=is_other_note and not self._drops_old_note(old_note),
            is_credit_inherited=old != row.entry.data
            and bool(old_author)
            and not self._claimed_author,
            is_claim_no_less=bool(old_claim and old_claim.claim <= entry.score),
            unjudged=unjudged,
        )

    @property
    def _is_sealed(self) -> bool:
        return self.file.contest.settings.is_sealed(self.file.hole)

    @cached_property
    def _brought(self) -> bytes | None:
        """The note beside the submitted file."""
        path, contest = Path(os.path.abspath(self.file.path)), self.file.contest
        return read_note(path, contest if path.is_relative_to(contest.root) else None)

    @cached_property
    def _claimed_author(self) -> str:
        """The author as it would be read back from the note."""
        return author_of(with_author(None, "", self.author) if self.author else self._brought)

    def _target(self) -> Path:
        contest, name, ending = self.file.contest, self.name, self.file.language.extension
        if self._is_sealed:
            if not self._claimed_author:
                raise GolfError('a sealed entry needs an author; add --author "Your Name (@login)"')
            ending += SEALED
        if name is None:
            login = re.sub(r"[^\w-]+", "_", author_key(self._claimed_author))[:50].strip("_")
            name = login or "entry" if self._is_sealed else Path(self.file.path).stem
        return destination(contest.guarded(contest.folder(self.file.hole)), name, ending)

    def _sealed(self, entry: Entry, plain: Path, note: bytes | None) -> Entry:
        assert note
        label = Label(as_utf8(self.file.hole), as_utf8(plain.name), author_of(note), entry.score)
        data = seal(label, entry.data, note, self.file.contest.settings.seal)
        return Entry(entry.path, data, entry.score, is_sealed=True, language=entry.language)

    def _rivals(self, exam: Exam, target: Path) -> tuple[list[Row], list[EntryFile]]:
        """Judge the other entries that the rank, or the page if it is written, depends on.

        Also return those that cannot run here. Only the page needs every language.
        """
        contest, own = self.file.contest, {str(target)}
        if self._is_sealed:  # The plain file may lie in golf/, and is not to be published.
            own.add(os.path.abspath(self.file.path))
        holes = None if contest.settings.submit_writes_scoreboard else [self.file.hole]
        files = [it for it in entries_of(contest, holes) if os.path.abspath(it.path) not in own]
        unjudged = [it for it in files if holes and not (it.is_sealed or can_run(it.language))]
        files = [it for it in files if it not in unjudged]
        verdicts = judge_files(files, SCOREBOARD_SEED, use_cache=True, built=exam.ranking)
        return rows_for(contest, verdicts), unjudged

    def _drops_old_note(self, old_note: bytes | None) -> bool:
        """Return true if --force should drop the old note with the old entry."""
        author = author_key(self._claimed_author)
        is_replaced = bool(self._brought) or author != author_key(author_of(old_note))
        return self.force and bool(author) and is_replaced

    def _note(self, target: Path, old_note: bytes | None) -> bytes | None:
        note = self._brought if self._drops_old_note(old_note) else old_note or self._brought
        author = self.author or ("" if author_of(note) else author_of(self._brought))
        return with_author(note, stem_of(target.name), author) if author else note

    def _owners(self, target: Path) -> list[str]:
        stem = stem_of(target.name)
        near = [it for it in self.file.contest.listing(target.parent) if it.name.startswith(stem)]
        readable = [it for it in near if self.file.contest.contains(it) and it.is_file()]
        return owners_of(target.name, {it.name: read_file(it) for it in readable})

    def _has_namesake(self, target: Path) -> bool:
        own, paths = plain_name(target.name), self.file.contest.paths(self.file.hole)
        others = (plain_name(path.name) for path in paths if plain_name(path.name) != own)
        return stem_of(own) in map(stem_of, others)

    def _require_right_to_replace(self, verdict: Verdict) -> None:
        target, entry, author = self._target(), verdict.entry, self._claimed_author
        # Entries of one name in other languages share its note, and --force must not take those.
        may_take_name = self.force and not self._has_namesake(target)
        for owner in () if may_take_name else self._owners(target):
            if are_different_golfers(owner, author):
                raise Refusal(
                    f"{display_path(target)} is by {short(owner)}, not by {short(author)}; "
                    f"submit yours with --name {_free_name(target, author)}, "
                    "or if that is you, give the author as it stands there"
                )
        if self.force or not target.exists() or target.samefile(entry.path):
            return
        old = stored_file(self.file.contest, self.file.hole, target).entry(verdict.hole)
        if entry.score >= old.score:
            size = f" with {old.score} bytes" if old.score else ""
            raise Refusal(
                f"{old.path} is there already{size}, and {entry.score} is not shorter; "
                "choose another --name, or replace it with --force"
            )


def _free_name(target: Path, author: str) -> str:
    taken = {folded(stem_of(name)) for name in os.listdir(target.parent)}
    wanted = f"{stem_of(target.name)[:25]}_{author_key(author)[:20]}"
    base = re.sub(r"\W+", "_", wanted).strip("_") or "entry"
    names = (f"{base}_{number}" if number > 1 else base for number in count(1))
    return next(name for name in names if folded(name) not in taken)
