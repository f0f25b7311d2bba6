"""Put an entry through one batch in one process, and compare. The child is believed in nothing."""

import signal
from contextlib import closing
from dataclasses import dataclass, replace
from threading import Event

from ..base.errors import GolfError
from ..model.hole import Hole
from ..model.run import Batch
from ..model.verdict import Fault, Raised
from ..process.child import wire
from ..process.child.confine import MEMORY_LIMIT
from ..process.execute import ENDED, TIMED_OUT, execute
from ..process.frames import Frame


@dataclass(frozen=True)
class Attempt:
    fault: Fault | None
    may_use_sets: bool = False


def attempt(text: str, hole: Hole, batch: Batch, time_limit: float, stop: Event | None) -> Attempt:
    with closing(execute(text, batch, hole.result_type is str, time_limit, stop)) as frames:
        if (frame := next(frames)).kind != wire.CONFINED:
            if frame.kind == TIMED_OUT:
                return Attempt(_fault(frame, hole, time_limit))
            cause = _text(frame.printed).strip().rpartition("\n")[2] or _how_it_ended(frame)
            raise GolfError(f"the judge could not set up the entry's process: {cause}")
        if (frame := next(frames)).kind != wire.COMPILED:
            fault = _fault(frame, hole, time_limit)
            reason = fault.reason if frame.kind == wire.INVALID else "Python cannot compile it"
            return Attempt(Fault("invalid", reason))
        may_use_sets = frame.payload == b"sets"
        if (frame := next(frames)).kind != wire.LOADED:
            return Attempt(_fault(frame, hole, time_limit), may_use_sets)
        preamble = frame.printed

        for call, (case, frame) in enumerate(zip(batch.cases, frames, strict=False)):
            if frame.kind != wire.RESULT or frame.payload != case.expected:
                expected = hole.reference(case.board)
                printed = frame.printed if call else preamble + frame.printed
                fault = _fault(frame._replace(printed=printed), hole, time_limit)
                fault = replace(fault, call=call, board=case.board, expected=expected)
                return Attempt(fault, may_use_sets)
        if (frame := next(frames)).kind != ENDED:
            return Attempt(_fault(frame, hole, time_limit), may_use_sets)
    return Attempt(None, may_use_sets)


def _fault(frame: Frame, hole: Hole, time_limit: float) -> Fault:
    """What it means that this frame came, and not the one that was due."""
    try:
        fault = _read_fault(frame, hole, time_limit)
    except ValueError:
        fault = Fault("error", "tampered with the judge's messages")
    return replace(fault, printed=_text(frame.printed))


def _read_fault(frame: Frame, hole: Hole, time_limit: float) -> Fault:
    match frame.kind:
        case wire.RESULT:
            actual = wire.decode_result(frame.payload, hole.result_type)
            return Fault("wrong", "returned a wrong result", actual=actual)
        case wire.WRONG_TYPE:
            name, preview = _text(frame.payload).split("\0", 1)
            wanted = "a plain str" if hole.result_type is str else "a plain list of ints"
            got = "None" if name == "NoneType" else f"a value of type {name}"
            return Fault("wrong", f"returned {got}, not {wanted}", actual=preview, wrong_type=name)
        case wire.TOO_LARGE:
            return Fault("error", f"returned more than {wire.RESULT_LIMIT // 1024} KiB (rule 8)")
        case wire.INVALID:
            return Fault("invalid", _text(frame.payload))
        case wire.RAISED:
            line, offset, name, text = _text(frame.payload).split("\0", 3)
            raised = Raised(name, text, int(line), int(offset))
            reason = f"raised {name}" + (f" on line {raised.line}" if raised.line else "")
            if name == "MemoryError":
                reason += f", past the limit of {MEMORY_LIMIT >> 20} MiB (rule 8)"
            return Fault("error", reason, raised=raised)
    if frame.kind == TIMED_OUT:
        return Fault("timeout", f"did not finish in {round(time_limit, 1):g} s (rule 8)")
    if frame.kind == ENDED:
        return Fault("error", f"{_how_it_ended(frame)} before it had answered every case")
    raise ValueError(frame.kind)


def _how_it_ended(frame: Frame) -> str:
    status = int(frame.payload)
    if status >= 0:
        return f"ended its process with status {status}"
    if -status == getattr(signal, "SIGKILL", None):
        return "closed its output or was killed"
    return f"crashed with signal {-status} ({signal.strsignal(-status)})"


def _text(data: bytes) -> str:
    return data.decode("utf-8", "replace")
