"""Remember passes in the user's cache folder, so that ranking one entry need not judge the rest.

A pass is an empty file, named by a hash of all that could change the verdict. So a cache that is
damaged, unwritable or gone costs only time.
"""

import hashlib
import marshal
import os
from collections import deque
from collections.abc import Generator, Iterable, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from weakref import WeakKeyDictionary

from ..model.rules import RULES
from ..model.run import CaseSet
from ..model.verdict import Job, Verdict
from ..runtime.sandbox import current_sandbox
from .answers import answers_for
from .deciding import judge_all

_run_digests: WeakKeyDictionary[CaseSet, bytes] = WeakKeyDictionary()


def judge_cached(trials: Iterable[Job]) -> Generator[Verdict, None, None]:
    """As judge_all, but a trial that has passed before is not held again."""
    # For each trial in turn, the verdict that is remembered, or else where to note a pass.
    turns: deque[Verdict | Path | None] = deque()

    def unknown() -> Iterator[Job]:
        for trial in trials:
            mark = _mark(trial)
            if mark and os.path.isfile(mark):
                turns.append(Verdict.of(trial, current_sandbox(trial.python).name, None))
            else:
                turns.append(mark)
                yield trial

    for verdict in judge_all(unknown()):
        while isinstance(turn := turns.popleft(), Verdict):
            yield turn
        if turn and verdict.passed:
            with suppress(OSError):
                turn.parent.mkdir(parents=True, exist_ok=True)
                turn.touch()
        yield verdict
    yield from (turn for turn in turns if isinstance(turn, Verdict))


def _mark(trial: Job) -> Path | None:
    entry, run, python = trial
    # An `accept` is code that may read anything, so there is no telling whether it has changed.
    if run.hole.accept or entry.broken_rule:
        return None
    if run not in _run_digests:
        _run_digests[run] = _digest_of(run)
    judged_by = (_bench(), python.executable, python.build, current_sandbox(python).name)
    key = hashlib.sha256(marshal.dumps((judged_by, _run_digests[run], entry.code), 2))
    return (folder := _folder()) and folder / key.hexdigest()


def _digest_of(run: CaseSet) -> bytes:
    """Of the cases themselves, as a hole's file may build them from any other file."""
    answers = answers_for(run)
    rules = [getattr(run.hole, rule) for rule in RULES]
    digest = hashlib.sha256(repr((rules, run.seed, run.hole.is_fixed)).encode())
    for case in run.cases:
        digest.update(marshal.dumps((case.args, answers[case], case.kind), 2))
    return digest.digest()


@cache
def _bench() -> bytes:
    """A hash of the bench's own code."""
    sources = sorted(Path(__file__).parent.parent.rglob("*.py"))
    return hashlib.sha256(b"\0".join(path.read_bytes() for path in sources)).digest()


def _folder() -> Path | None:
    from platformdirs import user_cache_path

    with suppress(RuntimeError, OSError):  # The user has no home.
        folder = user_cache_path("sudoku-golf", appauthor=False) / "passes"
        return folder if folder.is_absolute() else None
    return None
