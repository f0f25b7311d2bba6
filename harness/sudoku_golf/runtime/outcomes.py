"""Runs a Python entry, and reads its frames as outcomes. All that the child sends is untrusted."""

from collections.abc import Generator, Iterator
from contextlib import closing
from threading import Event

from ..core.calling import wire
from ..core.calling.rules import REFUSED
from ..core.model.outcome import (
    Encoded,
    Exited,
    Garbled,
    Invalid,
    Outcome,
    Output,
    Place,
    Raised,
    Result,
    Summary,
    TimedOut,
    TooLarge,
    WrongType,
)
from ..core.protocol import Request
from ..core.source.packing import inner_source
from .process import Frame, Process
from .sandbox import current_sandbox


def run(request: Request, stop: Event | None = None) -> Generator[Outcome | Summary, None, None]:
    """Yield as `runtime.run` does."""
    rules = request.rules
    task = {
        "code": request.entry.code,
        "form": rules.form,
        "function": rules.function,
        "arity": request.arity,
        "calls": [] if rules.is_program else request.inputs.marshalled,
        "stdin": request.stdin,
        "argv": request.argv,
        "as_json": rules.compare == "json",
        "limit": request.result_limit,
        "signs": request.wants_signs,
        "inner": (inner_source(request.entry) or "") if request.wants_signs else "",
        "clock_ahead": request.clock_ahead,
        "detail": request.wants_detail,
    }
    process, signs = Process(request, current_sandbox(request.python)), b""
    with closing(process.frames(task, stop)) as frames:
        process.require_confined(next(frames, None))
        frame = next(frames, None)
        if frame and frame.kind == wire.COMPILED:
            signs = frame.payload
            read = program_outcomes if rules.is_program else function_outcomes
            yield from read(request, process, frames)
        elif frame and frame.kind == wire.INVALID:
            yield Outcome(None, _result(frame))
        else:  # Source can be written to crash or hang the compiler.
            yield Outcome(None, Invalid(REFUSED, REFUSED))
    yield Summary(process.seconds, frozenset(signs.decode().split()))


def function_outcomes(
    request: Request, process: Process, frames: Iterator[Frame]
) -> Iterator[Outcome]:
    def unexpected(call: int | None, frame: Frame | None, printed: bytes = b"") -> Outcome:
        if frame:
            return Outcome(call, _result(frame), printed + frame.printed)
        result = _broken_limit(request, process) or Exited(process.status)
        return Outcome(call, result, printed + process.leftover)

    if (frame := next(frames, None)) is None or frame.kind != wire.LOADED:
        yield unexpected(None, frame)
        return
    printed = frame.printed  # What the top level printed is shown with the first call.
    new = tuple.__new__  # This runs for every case, and is three times as fast as the classes' own.
    for call in range(len(request.inputs.args)):
        if (frame := next(frames, None)) and frame.kind == wire.RESULT:
            yield new(Outcome, (call, new(Encoded, (frame.payload,)), printed + frame.printed))
        else:
            yield (outcome := unexpected(call, frame, printed))
            if not frame or _is_last(outcome.result):
                return
        printed = b""
    if frame := next(frames, None):
        yield Outcome(None, Garbled(), frame.printed)
    elif _broken_limit(request, process):
        yield unexpected(None, None)


def _broken_limit(request: Request, process: Process) -> Result | None:
    if process.ran_out_of_memory:
        return Raised("MemoryError", "", 0, 0, "", None)
    return TimedOut(request.seconds) if process.timed_out else None


def _is_last(result: Result) -> bool:
    if isinstance(result, Raised):
        return result.name == "MemoryError"
    return not isinstance(result, WrongType | TooLarge)


def program_outcomes(
    request: Request, process: Process, frames: Iterator[Frame]
) -> Iterator[Outcome]:
    errors, raised = b"", None
    for frame in frames:
        errors = (errors + frame.printed)[: request.printed_limit]
        if isinstance(result := _result(frame), Raised):
            raised = result
    text = process.output.decode(errors="surrogateescape")
    if len(process.output) > request.result_limit:
        result = TooLarge("str", text[: request.printed_limit])
    else:
        result = _broken_limit(request, process) or Output(text, raised, process.status)
    yield Outcome(0, result, errors + process.leftover)


def _result(frame: Frame) -> Result:
    """Read a frame that holds no encoded value."""
    fields = frame.payload.decode(errors="replace").split("\0")
    try:
        match frame.kind, fields:
            case wire.NOT_PLAIN, [name, preview, *culprit]:
                return WrongType(name, preview, "\0".join(culprit))
            case wire.TOO_LARGE, [name, preview, *_]:
                return TooLarge(name, preview)
            case wire.INVALID, [reason, stable_reason]:
                return Invalid(reason, stable_reason)
            case wire.RAISED, [line, offset, inner_line, inner_offset, code, name, names, *text]:
                inside = Place(int(inner_line), int(inner_offset), code) if code else None
                return Raised(name, "\0".join(text), int(line), int(offset), names, inside)
    except ValueError:
        pass
    return Garbled()
