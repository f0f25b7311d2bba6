"""Plain data: records with small queries over them. Nothing here reads a file or runs code.

entry    one source file that competes in a hole
hole     one golf problem, with its rules and its cases
language a language that entries are written in, and a Python that they run on
outcome  what an entry did with one input
verdict  what the judge decided about one entry
"""

from .entry import Entry
from .hole import (
    ASK_REFERENCE,
    BYTES,
    CHARS,
    FORMS,
    MOST_CASES,
    MOST_SECONDS,
    OWN_UNIT,
    PROGRAM_FORMS,
    Args,
    LoadedCase,
    LoadedHole,
    Rules,
    StillFails,
    Unit,
    holds_set,
    score_heading,
)
from .language import OWN_PYTHON, PYTHON, SUPPORTED, Language, Python
from .outcome import (
    Encoded,
    Exited,
    Garbled,
    Invalid,
    Outcome,
    Output,
    Place,
    Raised,
    Result,
    Returned,
    Summary,
    TimedOut,
    TooLarge,
    Traits,
    WrongType,
)
from .verdict import Cause, Fault, Pace, Status, Tally, Verdict
