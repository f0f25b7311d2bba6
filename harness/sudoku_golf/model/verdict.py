"""What the judge is asked about one entry, and what it decides."""

from dataclasses import dataclass
from typing import NamedTuple

from .entry import Entry
from .fault import Fault, Status
from .hole import Hole
from .python import OWN_PYTHON, Python
from .run import CaseSet


class Job(NamedTuple):
    entry: Entry
    run: CaseSet
    python: Python = OWN_PYTHON


@dataclass(frozen=True)
class Verdict:
    """It does not hold on to its run, since a large contest's cases would fill the memory."""

    entry: Entry
    hole: Hole
    seed: int
    cases: int
    count: int | None  # the number of cases that was asked for, if any
    python: Python
    sandbox: str
    fault: Fault | None

    @staticmethod
    def of(trial: Job, sandbox: str, fault: Fault | None) -> "Verdict":
        entry, run, python = trial
        return Verdict(entry, run.hole, run.seed, len(run.cases), run.count, python, sandbox, fault)

    @property
    def passed(self) -> bool:
        return self.fault is None

    @property
    def status(self) -> Status:
        return self.fault.status if self.fault else "pass"
