"""Turns a submission into a ticket, and a ticket into a submission."""

import os
from datetime import datetime

from ..contest import Contest, EntryFile, encrypter
from ..core.errors import GolfError, Refusal
from ..core.formats import (
    SEALED,
    Ticket,
    as_utf8,
    author_key,
    default_name,
    read_sealed,
    seal_id,
    stem_of,
    ticket_for,
)
from .admission import Exam
from .submission import Submission, examine


def make_ticket(submission: Submission, at: datetime) -> tuple[Exam, Ticket]:
    """Judge the entry, and return its ticket. It writes nothing."""
    file, author = submission.file, submission.claimed_author
    if not author:
        raise GolfError('a ticket needs an author; add --author "Your Name (@login)"')
    exam, verdict = examine(submission, at)
    # If the login is taken as a name, whoever enters the ticket finds a free one.
    name = as_utf8(stem_of(submission.target().name)) if submission.name else default_name(author)
    key = file.contest.settings.seal if file.contest.settings.is_sealed(file.hole) else ""
    return exam, ticket_for(
        verdict.entry, name, author, submission.note, exam.ranking, key, encrypter
    )


def submission_from(ticket: Ticket, contest: Contest) -> Submission:
    """Return what the ticket hands in. Raises GolfError if it is not for this contest."""
    settings = contest.settings
    hole, name = (os.fsdecode(it.encode()) for it in (ticket.hole, ticket.name))
    contest.hole_file(hole)  # It refuses a wrong name.
    if settings.is_sealed(hole) and not ticket.seal:
        raise Refusal(
            f"the {hole} hole takes only sealed entries, and this ticket is not sealed. Its source "
            "is now public to anyone who can see the ticket. Make a new ticket from the contest as "
            "it is today; nothing was submitted"
        )
    if ticket.seal and not settings.is_sealed(hole):
        raise Refusal(
            f"the ticket is sealed, but the {hole} hole takes plain entries; make it again"
        )
    if ticket.seal and ticket.seal != seal_id(settings.seal):
        raise Refusal("the ticket is sealed with another key than this contest's; make it again")
    languages = {language.name: language for language in settings.languages}
    if ticket.language not in languages:
        raise GolfError(f"this contest does not take {ticket.language!r:.80} entries")
    sealed = read_sealed(ticket.source) if ticket.seal else None
    if sealed and author_key(sealed.author) != author_key(ticket.author):
        raise GolfError("the ticket and the sealed entry in it name different authors")
    path = name + languages[ticket.language].extension + (SEALED if sealed else "")
    file = EntryFile(path, contest, hole, ticket.source)
    note = None if sealed else ticket.note or None
    return Submission(file, note, name, ticket.author, force=False, is_ticket=True)
