"""How an entry gets into a contest.

admission   the rules for getting in, which `submit` and review/ both apply
submission  judges an entry, and stores it
revealing   opens the sealed entries
"""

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
from .revealing import Voided, holes_to_reveal, reveal
from .submission import Plan, Submission, destination, submit
