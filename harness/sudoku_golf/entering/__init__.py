"""How an entry gets into a contest.

admission   the rules for getting in, which `submit` and review/ both apply
submission  judges an entry, and stores it
naming      chooses its file
tickets     turns a submission into a ticket, and back
revealing   opens the sealed entries, and judges them
keeping     adds failing inputs to a hole's found cases
"""

from .admission import (
    EntryFailed,
    Exam,
    are_different_golfers,
    case_clash,
    deadline_problem,
    disqualified_problem,
    exam_for,
    is_held_to_claim,
    is_same_text,
    owners_of,
)
from .keeping import keep_failing_input
from .naming import destination
from .revealing import Opened, Voided, holes_to_reveal, judge_opened, reveal, skipped_files
from .submission import Plan, Submission, submit
from .tickets import make_ticket, submission_from
