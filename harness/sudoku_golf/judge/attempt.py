"""Put an entry through one batch in one process, and compare. The child is believed in nothing."""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from threading import Event
from typing import NamedTuple

from ..base.errors import GolfError
from ..model.fault import Fault
from ..model.run import Batch
from ..model.verdict import Job
from ..runtime.python.child import codec, wire
from ..runtime.python.execute import ENDED, PRINTED, TIMED_OUT, execute
from ..runtime.python.frames import Frame
from .answers import Answers, answers_for, is_right
from .faults import as_text, fault_in, how_it_ended


class BatchResult(NamedTuple):
    batch: Batch
    fault: Fault | None
    may_use_sets: bool = False


def attempt(trial: Job, batch: Batch, stop: Event | None = None) -> BatchResult:
    entry, run, python = trial
    hole, answers = run.hole, answers_for(run)
    given = batch.cases[0].args
    task = {
        "code": entry.code,
        "form": hole.form,
        "function": hole.function,
        "arity": run.arity,
        "calls": [] if hole.is_program else answers.calls(batch),
        "argv": given if hole.form == "argv" else (),
        "as_json": hole.comparison == "json",
        "limit": answers.child_limit,
    }
    stdin = "".join(given).encode(errors="surrogateescape") if hole.form == "stdin" else b""

    with closing(execute(task, stdin, python, batch, stop)) as frames:
        if (frame := next(frames)).kind == TIMED_OUT:
            return BatchResult(batch, fault_in(frame, hole, batch))
        _require_start(frame, python.executable, python.build)
        if (frame := next(frames)).kind == wire.INVALID:
            return BatchResult(batch, replace(fault_in(frame, hole, batch), printed=""))
        if frame.kind != wire.COMPILED:
            return BatchResult(batch, Fault("invalid", "Python cannot compile it"))
        signs = frame.payload.split()
        fault = (_program_fault if hole.is_program else _function_fault)(frames, batch, answers)
    fault = fault and replace(fault, has_return=b"returns" in signs)
    return BatchResult(batch, fault, b"sets" in signs)


def _require_start(frame: Frame, executable: str, build: str) -> None:
    if frame.kind != wire.CONFINED:
        cause = as_text(frame.printed).strip().rpartition("\n")[2] or how_it_ended(frame)[0]
        raise GolfError(f"the judge could not set up the entry's process: {cause}")
    found, wanted = as_text(frame.payload).split()[0], build.split()[0]
    if found.split(".")[:2] != wanted.split(".")[:2]:
        raise GolfError(f"{executable} should be Python {wanted}, but it is {found}")


def _function_fault(frames: Iterator[Frame], batch: Batch, answers: Answers) -> Fault | None:
    hole = answers.hole
    if (frame := next(frames)).kind != wire.LOADED:
        return fault_in(frame, hole, batch)
    preamble = frame.printed
    for call, (case, frame) in enumerate(zip(batch.cases, frames, strict=False)):
        if frame.kind == wire.RESULT and frame.payload == answers[case] and not hole.accept:
            continue
        frame = frame if call else frame._replace(printed=preamble + frame.printed)
        if fault := _fault_of_call(frame, batch, call, answers):
            return fault
    return None if (frame := next(frames)).kind == ENDED else fault_in(frame, hole, batch)


def _program_fault(frames: Iterator[Frame], batch: Batch, answers: Answers) -> Fault | None:
    """Only its standard output and its time count. The rest is kept for the report."""
    output, errors, raised = b"", b"", None
    for frame in frames:
        errors = (errors + frame.printed)[: wire.RESULT_LIMIT]
        if frame.kind == PRINTED:
            output = frame.payload
        elif frame.kind == wire.RAISED:
            raised = fault_in(frame, answers.hole, batch).raised
    if len(output) > answers.limit(batch.cases[0]):
        result = Frame(wire.TOO_LARGE, b"str\0\0", errors)
    elif frame.kind == TIMED_OUT:
        result = Frame(TIMED_OUT, b"", errors)
    else:
        text = output.decode(errors="surrogateescape")
        result = Frame(wire.RESULT, codec.encode(text, 3 * len(output)), errors)
    fault = _fault_of_call(result, batch, 0, answers)
    if fault and fault.status == "wrong":
        return replace(fault, raised=raised, exit_status=int(frame.payload))
    return fault


def _fault_of_call(frame: Frame, batch: Batch, call: int, answers: Answers) -> Fault | None:
    hole, case = answers.hole, batch.cases[call]
    limit = answers.limit(case)
    if frame.kind == wire.RESULT and len(frame.payload) - codec.HEAD <= limit:
        try:
            if is_right(hole, case, answers[case], frame.payload):
                return None
        except ValueError:
            pass  # It is no value, which reading the fault finds too.
    fault = fault_in(frame, hole, batch, limit)
    return replace(fault, call=call, case=case, expected=codec.decode(answers[case]))
