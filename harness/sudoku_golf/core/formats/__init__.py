"""The texts that travel with an entry. A web page writes them with this same code.

names   file names that every system can check out
notes   an entry's note, and its author
sealed  the sealed file
ticket  an entry as a block of plain text
"""

from .names import (
    SEALED,
    VOID,
    as_utf8,
    folded,
    path_problem,
    plain_name,
    problem_on_windows,
    problem_with,
    short,
    stem_of,
)
from .notes import (
    author_key,
    author_of,
    default_name,
    has_login,
    is_login,
    note_text,
    says_only_author,
    similar_authors,
    with_author,
)
from .sealed import (
    NOT_SEALED,
    Cipher,
    Label,
    Sealed,
    Void,
    read_sealed,
    read_void,
    require_true_claim,
    seal,
    seal_entry,
    unseal,
    with_reason,
)
from .ticket import (
    TICKET_LIMIT,
    Ticket,
    mentions_ticket,
    read_ticket,
    seal_id,
    ticket_for,
    write_ticket,
)
