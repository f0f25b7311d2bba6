"""What it means that a child sent this frame, and not the one that was due."""

import signal
from dataclasses import replace

from ..model.fault import Fault, Raised
from ..model.hole import Hole
from ..model.run import Batch
from ..runtime.python.child import codec, wire
from ..runtime.python.child.confine import MEMORY_LIMIT
from ..runtime.python.child.describe import preview, result_type
from ..runtime.python.execute import ENDED, TIMED_OUT
from ..runtime.python.frames import Frame


def fault_in(frame: Frame, hole: Hole, batch: Batch, limit: int = wire.RESULT_LIMIT) -> Fault:
    try:
        fault = _read(frame, hole, batch, limit)
    except ValueError:
        fault = Fault("error", "tampered with the judge's messages")
    return replace(fault, printed=as_text(frame.printed))


def _read(frame: Frame, hole: Hole, batch: Batch, limit: int) -> Fault:
    gave = "printed" if hole.is_program else "returned"
    too_large = Fault("error", f"{gave} more than {limit // 1024:,} KiB (rule 8)")
    match frame.kind:
        case wire.RESULT:
            actual = codec.decode(frame.payload)
            if fault := _wrong_type(hole, result_type(actual), preview(actual)):
                return fault
            if len(frame.payload) - codec.HEAD > limit:
                return too_large
            return Fault("wrong", f"{gave} a wrong result", has_result=True, actual=actual)
        case wire.NOT_PLAIN | wire.TOO_LARGE:
            name, shown, what = as_text(frame.payload).split("\0", 2)
            if fault := _wrong_type(hole, name, shown):
                return fault
            if frame.kind == wire.TOO_LARGE:
                return too_large
            reason = f"returned what is not plain data: {what}"
            return Fault("wrong", reason, has_result=True, actual=shown, wrong_type=name)
        case wire.INVALID:
            reason, lasting = as_text(frame.payload).split("\0", 1)
            return Fault("invalid", reason, lasting)
        case wire.RAISED:
            line, offset, name, variables, text = as_text(frame.payload).split("\0", 4)
            raised = Raised(name, text, int(line), int(offset), variables)
            past = f", past the limit of {MEMORY_LIMIT >> 20} MiB (rule 8)"
            return Fault("error", raised.summary + past * (name == "MemoryError"), raised=raised)
    if frame.kind == TIMED_OUT:
        seconds = round(batch.seconds, 1 if batch.seconds > 1 else 3)
        return Fault("timeout", f"did not finish in {seconds:g} s (rule 8)")
    if frame.kind == ENDED:
        early = " before it had answered every case"
        how, lasting = how_it_ended(frame)
        return Fault("error", how + early, lasting + early)
    raise ValueError(frame.kind)


def _wrong_type(hole: Hole, name: str, shown: str) -> Fault | None:
    if not hole.hooks.returns or name in hole.hooks.returns[1]:
        return None
    got = "None" if name == "NoneType" else f"a value of type {name}"
    reason = f"returned {got}, not {hole.hooks.returns[0]}"
    return Fault("wrong", reason, has_result=True, actual=shown, wrong_type=name)


def how_it_ended(frame: Frame) -> tuple[str, str]:
    """In full, and without the words that depend on the system."""
    status = int(frame.payload)
    if status >= 0:
        return (f"ended its process with status {status}",) * 2
    if -status == getattr(signal, "SIGKILL", None):
        return ("closed its output or was killed",) * 2
    return f"crashed with signal {-status} ({signal.strsignal(-status)})", "crashed"


def as_text(data: bytes) -> str:
    return data.decode("utf-8", "replace")
