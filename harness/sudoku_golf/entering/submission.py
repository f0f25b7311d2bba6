"""Judges an entry and puts it into a contest, sealed if its hole asks for that.

`Submission.plan` works out every file, with a backup of whatever is replaced. `submit` writes them.
"""

import os
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import cache, cached_property, partial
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
    Sealed,
    author_key,
    author_of,
    default_name,
    folded,
    path_problem,
    plain_name,
    problem_on_windows,
    read_sealed,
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
    deadline_problem,
    disqualified_problem,
    exam_for,
    is_held_to_claim,
    is_same_text,
)
from .naming import destination, free_name, is_nobodys, owners_in

_REPLACING = "; choose another --name, or replace it with --force"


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
    objections: list[str]  # why `review` would refuse it

    @property
    def table(self) -> Standings:
        return next(table for table in self.tables if table.hole.name == self.row.hole.name)


def submit(submission: "Submission", at: datetime) -> tuple[Exam, Plan]:
    """Judge the entry, which was sent at this time, and store it. A Refusal changes nothing."""
    contest = submission.file.contest
    require_no_foreign_page(contest)
    exam, verdict = examine(submission, at)
    # The old entry is judged again under the lock only if it has changed meanwhile.
    still_stands = cache(partial(_still_stands, new=submission.file.sealed, exam=exam))
    submission.require_right_to_replace(verdict, still_stands)  # A refusal leaves no lock behind.
    with locked(contest):
        submission.require_right_to_replace(verdict, still_stands)
        plan = submission.plan(verdict, exam)
        if submission.sender and plan.objections:
            raise Refusal(f"{plan.objections[0]}; nothing was submitted")
        contest.write(plan.plain_copy | plan.backups | plan.files)
    return exam, plan


def examine(submission: "Submission", at: datetime) -> tuple[Exam, Verdict]:
    """Raise Refusal unless the entry is in time, is its sender's, and passes or is sealed."""
    file, author, sender = submission.file, submission.claimed_author, submission.sender
    if problem := deadline_problem(file.contest.settings, file.hole, at):
        raise Refusal(f"{problem}; nothing was submitted")
    if are_different_golfers(author, sender):
        raise Refusal(
            f"the entry's author is {short(author)}, but it was sent by {sender}; "
            f'if it is yours, give the author as "Your Name (@{sender})"'
        )
    target = submission.target()  # A bad name is refused before the judging.
    if problem := disqualified_problem(file.contest.settings, file.hole, target.name):
        raise Refusal(f"{display_path(target)} {problem}; nothing was submitted")
    exam = exam_for(file.contest, file.hole, fresh_seed())
    if file.sealed and file.sealed.unit != exam.fresh.hole.unit:
        raise Refusal("the entry is not scored as its hole now is; make its ticket again")
    verdict = exam.judge(file.entry(exam.fresh.hole))
    if not (verdict.passed or file.sealed):
        raise EntryFailed(verdict)
    return exam, verdict


@dataclass(frozen=True)
class Submission:
    """What a golfer hands in. Its methods read the contest, and write nothing."""

    file: EntryFile
    note: bytes | None
    name: str | None
    author: str | None
    force: bool
    sender: str | None = None  # a login, to whom the rules of `review --by` apply
    is_ticket: bool = False

    @cached_property
    def claimed_author(self) -> str:
        """The author as it would be read back from the note."""
        return author_of(with_author(None, "", self.author) if self.author else self.note)

    def plan(self, verdict: Verdict, exam: Exam) -> Plan:
        """Return what to write for an entry that has passed the exam."""
        contest, hole, target = self.file.contest, self.file.hole, self.target()
        previous = self._previous(target)
        source, note, plain_copy = verdict.entry.data, self._note(target, previous.note), {}
        if self.file.sealed:  # It came in a ticket.
            note = None
        elif self._is_sealed:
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
        objections = list(self._objections(target, row, previous, exam))
        return Plan(target, row, tables, unjudged, previous, backups, plain_copy, files, objections)

    def _objections(self, target: Path, row: Row, previous: Previous, exam: Exam) -> Iterator[str]:
        contest, hole = self.file.contest, row.hole
        if problem := problem_on_windows(target.name) or path_problem(row.path):
            yield f"the name {target.name} {problem}. `review` refuses it"
        old = read_sealed(previous.source) if row.sealed else None
        if old and old.claim <= row.score and is_held_to_claim(old, row.sealed, exam.ranking):
            yield "once a sealed entry is merged, `review` takes only a smaller claim for it"
        own = self.file.entry(hole)
        for path in contest.paths(self.file.hole):
            other = stored_file(contest, self.file.hole, path)
            if path == target or (str(path) == self._on_disk and not other.why_disqualified):
                continue
            if other.sealed and row.sealed and other.sealed.box == row.sealed.box:
                yield f"`review` refuses a copy of a sealed file, and this is one of {other.path}"
            elif is_same_text(own, other.entry(hole)):
                author = author_of(read_note(path, contest))
                if other.why_disqualified:
                    yield f"`review` refuses the text of {other.path}, which is disqualified"
                elif are_different_golfers(author, row.author) or (self.sender and not author):
                    yield f"`review` refuses a copy of another golfer's entry, such as {other.path}"

    def is_note_ignored(self, old_note: bytes | None) -> bool:
        """Return true if the contest's note stays in place of another that came with the entry."""
        differs = None not in (self.note, old_note) and self.note != old_note
        return differs and not self._drops_old_note(old_note)

    @property
    def _on_disk(self) -> str | None:
        """The absolute path of the golfer's file. A ticket's file has only a name."""
        return None if self.is_ticket else os.path.abspath(self.file.path)

    @property
    def _is_sealed(self) -> bool:
        return self.file.contest.settings.is_sealed(self.file.hole)

    def _previous(self, target: Path) -> Previous:
        source = read_file(target) if target.is_file() else None
        note = None if self._is_sealed else read_note(target)
        return Previous(source, note, next(iter(owners_in(self.file.contest, target)), ""))

    def target(self) -> Path:
        """Return where the entry goes. Raises GolfError if its name will not do."""
        contest, name, ending = self.file.contest, self.name, self.file.language.extension
        if self._is_sealed:
            if not self.claimed_author:
                raise GolfError('a sealed entry needs an author; add --author "Your Name (@login)"')
            ending += SEALED
        folder, author = contest.guarded(contest.folder(self.file.hole)), self.claimed_author
        login = default_name(author)
        if name is None:
            name = login if self._is_sealed or self.is_ticket else Path(self.file.path).stem
        if author and folded(name) == login and not (self.force and self.name):
            name = free_name(contest, folder, name, author, ending if self.is_ticket else None)
        return destination(folder, name, ending)

    def _rivals(self, exam: Exam, target: Path) -> tuple[list[Row], list[EntryFile]]:
        """Judge the other entries that the rank, or the page if it is written, depends on.

        Also return those that cannot run here. Only the page needs every language.
        """
        contest, own = self.file.contest, {str(target)}
        # The plain file may lie in golf/, and is not to be published.
        if self._is_sealed and self._on_disk:
            own.add(self._on_disk)
        holes = None if contest.settings.submit_writes_scoreboard else [self.file.hole]
        files = [it for it in entries_of(contest, holes) if os.path.abspath(it.path) not in own]
        unjudged = [
            it for it in files if holes and not (it.path.endswith(SEALED) or can_run(it.language))
        ]
        files = [it for it in files if it not in unjudged]
        verdicts = judge_files(files, SCOREBOARD_SEED, use_cache=True, built=exam.ranking)
        return rows_for(files, verdicts), unjudged

    def _drops_old_note(self, old_note: bytes | None) -> bool:
        """Return true if --force drops the old note, or if a ticket brings its author's new one."""
        author = author_key(self.claimed_author)
        is_own = author == author_key(author_of(old_note))
        if self.is_ticket and self.note and is_own:
            return True
        return self.force and bool(author) and (bool(self.note) or not is_own)

    def _note(self, target: Path, old_note: bytes | None) -> bytes | None:
        note = self.note if self._drops_old_note(old_note) else old_note or self.note
        author = self.author or ("" if author_of(note) else author_of(self.note))
        return with_author(note, stem_of(target.name), author) if author else note

    def _shares_note(self, target: Path) -> bool:
        """Return true if an entry in another language has the same name."""
        own, paths = plain_name(target.name), self.file.contest.paths(self.file.hole)
        others = (plain_name(path.name) for path in paths if plain_name(path.name) != own)
        return stem_of(own) in map(stem_of, others)

    def require_right_to_replace(
        self, verdict: Verdict, still_stands: Callable[[EntryFile], bool]
    ) -> None:
        """Raise Refusal if the name is another golfer's, or holds an entry that is as short."""
        target, author = self.target(), self.sender or self.claimed_author
        # Entries of one name in other languages share its note, and --force must not take those.
        may_take_name = self.force and not self.sender and not self._shares_note(target)
        for owner in () if may_take_name else owners_in(self.file.contest, target):
            if are_different_golfers(owner, author):
                wanted = f"{stem_of(target.name)[:25]}_{default_name(author)[:20]}"
                free = free_name(self.file.contest, target.parent, wanted, author)
                raise Refusal(
                    f"{display_path(target)} is by {short(owner)}, not by {short(author)}; "
                    f"submit yours with --name {free}, "
                    "or if that is you, give the author as it stands there"
                )
        if self.is_ticket and is_nobodys(self.file.contest, target):
            raise Refusal(f"the name {stem_of(target.name)} is taken; choose another with --name")
        if self.force or not target.exists():
            return
        if self._on_disk and os.path.exists(self._on_disk) and target.samefile(self._on_disk):
            return
        old = stored_file(self.file.contest, self.file.hole, target)
        score, old_score = self.file.score(verdict.hole), old.score(verdict.hole)
        if score >= old_score and still_stands(old):
            raise Refusal(
                f"{old.path} is there already with {verdict.hole.unit.of(old_score)}, "
                f"and {score} is not shorter" + ("" if self.is_ticket else _REPLACING)
            )


def _still_stands(old: EntryFile, new: Sealed | None, exam: Exam) -> bool:
    """Return false if a longer entry may replace this one, since it fails or may now fail."""
    if old.sealed:
        return is_held_to_claim(old.sealed, new, exam.ranking)
    return exam.judge(old.entry(exam.ranking.hole)).passed
