"""Judges an entry and puts it into a contest, sealed if its hole asks for that.

`Submission.plan` works out every file, with a backup of whatever is replaced. `submit` writes them.
"""

import os
import re
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cached_property
from itertools import count
from pathlib import Path
from typing import NamedTuple

from ..contest import (
    SCOREBOARD_SEED,
    EntryFile,
    backup_files,
    encrypter,
    entries_of,
    judge_files,
    locked,
    read_note,
    stored_file,
)
from ..core.errors import GolfError, Refusal
from ..core.files import display_path, read_file
from ..core.formats import (
    SEALED,
    author_key,
    author_of,
    folded,
    plain_name,
    problem_with,
    seal_entry,
    short,
    stem_of,
    with_author,
)
from ..core.judge import fresh_seed
from ..core.model import Verdict
from ..runtime import can_run
from ..scoreboard import (
    Row,
    Standings,
    require_no_foreign_page,
    row_for,
    rows_for,
    scoreboard_files,
    standings,
)
from .admission import (
    EntryFailed,
    Exam,
    are_different_golfers,
    case_clash,
    deadline_problem,
    disqualified_problem,
    exam_for,
    is_held_to_claim,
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


class Previous(NamedTuple):
    """What the contest held under the entry's name. Any part may be missing."""

    source: bytes | None
    note: bytes | None
    author: str


class Plan(NamedTuple):
    """All that a submission writes, and where the entry then stands."""

    target: Path
    row: Row
    tables: list[Standings]
    unjudged: list[EntryFile]  # the rivals that cannot run here, and are left out of the rank
    previous: Previous
    backups: dict[Path, bytes]  # of the previous version, if anything of it would be lost
    plain_copy: dict[Path, bytes]  # of a sealed entry and its note
    files: dict[Path, bytes]  # the note, the entry and the scoreboard

    @property
    def table(self) -> Standings:
        return next(table for table in self.tables if table.hole.name == self.row.hole.name)


def submit(submission: "Submission") -> tuple[Exam, Plan]:
    """Judge the entry and store it. A Refusal leaves everything as it was."""
    file, contest = submission.file, submission.file.contest
    require_no_foreign_page(contest)
    if problem := deadline_problem(contest.settings, file.hole, datetime.now(UTC)):
        raise Refusal(f"{problem}; nothing was submitted")
    target = submission.target()  # A bad name is refused before the judging.
    if problem := disqualified_problem(contest.settings, file.hole, target.name):
        raise Refusal(f"{display_path(target)} {problem}; nothing was submitted")
    exam = exam_for(contest, file.hole, fresh_seed())
    if not (verdict := exam.judge(file.entry(exam.fresh.hole))).passed:
        raise EntryFailed(verdict)
    submission.require_right_to_replace(verdict, exam)  # A refusal leaves not even a lock behind.
    with locked(contest):
        submission.require_right_to_replace(verdict, exam)
        plan = submission.plan(verdict, exam)
        contest.write(plan.plain_copy | plan.backups | plan.files)
    return exam, plan


@dataclass(frozen=True)
class Submission:
    """What a golfer hands in. Its methods read the contest, and write nothing."""

    file: EntryFile
    note: bytes | None
    name: str | None
    author: str | None
    force: bool

    @cached_property
    def claimed_author(self) -> str:
        """The author as it would be read back from the note."""
        return author_of(with_author(None, "", self.author) if self.author else self.note)

    def plan(self, verdict: Verdict, exam: Exam) -> Plan:
        """Return what to write for an entry that has passed the exam."""
        contest, hole, target = self.file.contest, self.file.hole, self.target()
        previous = self._previous(target)
        source, note, plain_copy = verdict.entry.data, self._note(target, previous.note), {}
        if self._is_sealed:
            plain = Path(plain_name(str(target)))
            plain_copy = backup_files(contest, hole, plain, source, note)
            assert note
            encrypt = encrypter(contest.settings.seal)
            source, note = seal_entry(verdict.entry, plain.name, note, exam.ranking, encrypt), None
        backups = {}
        if previous.source not in (None, source) or previous.note not in (None, note):
            backups = backup_files(contest, hole, target, previous.source, previous.note)
        files = {} if note is None else {target.with_suffix(".md"): note}
        files[target] = source

        row = row_for(EntryFile(str(target), contest, hole, source), verdict, note)
        rivals, unjudged = self._rivals(exam, target)
        writes_page = contest.settings.submit_writes_scoreboard
        tables = standings(contest, [row, *rivals], None if writes_page else [row.hole])
        if writes_page:
            files |= scoreboard_files(contest, tables)
        return Plan(target, row, tables, unjudged, previous, backups, plain_copy, files)

    def is_note_ignored(self, old_note: bytes | None) -> bool:
        """Return true if the contest's note stays in place of another that came with the entry."""
        differs = None not in (self.note, old_note) and self.note != old_note
        return differs and not self._drops_old_note(old_note)

    @property
    def _is_sealed(self) -> bool:
        return self.file.contest.settings.is_sealed(self.file.hole)

    def _previous(self, target: Path) -> Previous:
        source = read_file(target) if target.is_file() else None
        note = None if self._is_sealed else read_note(target)
        return Previous(source, note, next(iter(self._owners(target)), ""))

    def target(self) -> Path:
        """Return where the entry goes. Raises GolfError if its name will not do."""
        contest, name, ending = self.file.contest, self.name, self.file.language.extension
        if self._is_sealed:
            if not self.claimed_author:
                raise GolfError('a sealed entry needs an author; add --author "Your Name (@login)"')
            ending += SEALED
        if name is None:
            login = re.sub(r"[^\w-]+", "_", author_key(self.claimed_author))[:50].strip("_")
            name = login or "entry" if self._is_sealed else Path(self.file.path).stem
        return destination(contest.guarded(contest.folder(self.file.hole)), name, ending)

    def _rivals(self, exam: Exam, target: Path) -> tuple[list[Row], list[EntryFile]]:
        """Judge the other entries that the rank, or the page if it is written, depends on.

        Also return those that cannot run here. Only the page needs every language.
        """
        contest, own = self.file.contest, {str(target)}
        if self._is_sealed:  # The plain file may lie in golf/, and is not to be published.
            own.add(os.path.abspath(self.file.path))
        holes = None if contest.settings.submit_writes_scoreboard else [self.file.hole]
        files = [it for it in entries_of(contest, holes) if os.path.abspath(it.path) not in own]
        unjudged = [
            it for it in files if holes and not (it.path.endswith(SEALED) or can_run(it.language))
        ]
        files = [it for it in files if it not in unjudged]
        verdicts = judge_files(files, SCOREBOARD_SEED, use_cache=True, built=exam.ranking)
        return rows_for(files, verdicts), unjudged

    def _drops_old_note(self, old_note: bytes | None) -> bool:
        """Return true if --force should drop the old note with the old entry."""
        author = author_key(self.claimed_author)
        is_replaced = bool(self.note) or author != author_key(author_of(old_note))
        return self.force and bool(author) and is_replaced

    def _note(self, target: Path, old_note: bytes | None) -> bytes | None:
        note = self.note if self._drops_old_note(old_note) else old_note or self.note
        author = self.author or ("" if author_of(note) else author_of(self.note))
        return with_author(note, stem_of(target.name), author) if author else note

    def _owners(self, target: Path) -> list[str]:
        stem = stem_of(target.name)
        near = [it for it in self.file.contest.listing(target.parent) if it.name.startswith(stem)]
        readable = [it for it in near if self.file.contest.contains(it) and it.is_file()]
        return owners_of(target.name, {it.name: read_file(it) for it in readable})

    def _shares_note(self, target: Path) -> bool:
        """Return true if an entry in another language has the same name."""
        own, paths = plain_name(target.name), self.file.contest.paths(self.file.hole)
        others = (plain_name(path.name) for path in paths if plain_name(path.name) != own)
        return stem_of(own) in map(stem_of, others)

    def require_right_to_replace(self, verdict: Verdict, exam: Exam) -> None:
        """Raise Refusal if the name is another golfer's, or holds an entry that is as short."""
        target, entry, author = self.target(), verdict.entry, self.claimed_author
        # Entries of one name in other languages share its note, and --force must not take those.
        may_take_name = self.force and not self._shares_note(target)
        for owner in () if may_take_name else self._owners(target):
            if are_different_golfers(owner, author):
                raise Refusal(
                    f"{display_path(target)} is by {short(owner)}, not by {short(author)}; "
                    f"submit yours with --name {_free_name(target, author)}, "
                    "or if that is you, give the author as it stands there"
                )
        if self.force or not target.exists():
            return
        if os.path.exists(entry.path) and target.samefile(entry.path):
            return
        old = stored_file(self.file.contest, self.file.hole, target)
        if entry.score >= (score := old.score(verdict.hole)) and _still_stands(old, exam):
            size = f" with {verdict.hole.unit.of(score)}"
            raise Refusal(
                f"{old.path} is there already{size}, and {entry.score} is not shorter; "
                "choose another --name, or replace it with --force"
            )


def _still_stands(old: EntryFile, exam: Exam) -> bool:
    """Return false if a longer entry may replace this one, since it fails or may now fail."""
    if old.sealed:
        return is_held_to_claim(old.sealed, exam.ranking)
    return exam.judge(old.entry(exam.ranking.hole)).passed


def _free_name(target: Path, author: str) -> str:
    taken = {folded(stem_of(name)) for name in os.listdir(target.parent)}
    wanted = f"{stem_of(target.name)[:25]}_{author_key(author)[:20]}"
    base = re.sub(r"\W+", "_", wanted).strip("_") or "entry"
    names = (f"{base}_{number}" if number > 1 else base for number in count(1))
    return next(name for name in names if folded(name) not in taken)
