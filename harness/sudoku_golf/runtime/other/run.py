"""Runs an entry on another language's interpreter: as a program, or through its driver."""

import json
import os
import re
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from functools import cache
from itertools import chain
from threading import RLock, Thread

from ...core.calling import codec, wire
from ...core.errors import GolfError
from ...core.files import writing
from ...core.frames import Frame, read_outcomes
from ...core.model import OWN_PYTHON, Entry, Language, Outcome, Output, Rules, Summary, Traits
from ...core.protocol import RESULT_LIMIT, Inputs, Outcomes, Request
from ..process import Process
from .interpreters import advice, driver_of, executable_of, sandbox_for, scratch_folder

_JSON_GROWTH = 8  # A value may be this many times as large in JSON as in the codec.
_PROOF_SECONDS = 10
_INPUT = "input"  # It needs a name, since PHP follows /dev/stdin to the file behind it.
_PREPARING = RLock()


def run(request: Request) -> Outcomes:
    """Yield as the Python runtime does. Raises GolfError if the interpreter does not work."""
    with _PREPARING:
        start_up = _prove(request.entry.language)
    yield from _run(request, start_up)


@cache
def _prove(language: Language) -> float:
    """Run the language's proof in the sandbox, and return the CPU time that starting takes."""
    entry = Entry("proof", b"", code=language.proof.encode(), language=language)
    rules, inputs = Rules(form="stdin"), Inputs([()])
    request = Request(entry, OWN_PYTHON, rules, inputs, None, 1, _PROOF_SECONDS, RESULT_LIMIT)
    outcome, summary = _run(request, 0)
    assert isinstance(outcome, Outcome)
    assert isinstance(summary, Summary)
    result = outcome.result
    printed = (
        result.value.strip() if isinstance(result, Output) and not result.exit_status else None
    )
    if printed == "ok" or (printed is not None and not language.proof):
        return summary.seconds
    said = outcome.printed.decode(errors="replace").strip().rpartition("\n")[2][:300]
    raise GolfError(
        f"{executable_of(language)} does not run a {language.name} program inside the sandbox"
        + (f" (it said: {said})" if said else "")
        + f"; {advice(language)}"
    )


def _run(request: Request, start_up: float) -> Outcomes:
    entry, rules, language = request.entry, request.rules, request.entry.language
    executable = executable_of(language)
    limit = request.result_limit * (1 if rules.is_program else _JSON_GROWTH)
    # One fork server starts them all, since its own hash seed does not matter.
    launcher = request._replace(python=OWN_PYTHON, hash_seed=1, result_limit=limit)
    with _PREPARING:
        process = Process(launcher, sandbox_for(language), start_up)
    with _entry_file(request) as (folder, name):
        file = name if rules.is_program else driver_of(language)
        words = [word.replace("{file}", file) for word in language.command]
        task = {
            "executable": os.fsencode(executable),
            "argv": [word.encode(errors="surrogateescape") for word in (*words, *request.argv)],
            "environment": _environment(language),
            "folder": folder,
            "form": rules.form,
            "stdin": b"" if rules.is_program else _order(launcher, process.marker),
            "stdin_file": _INPUT if request.stdin else None,
        }
        with closing(process.frames(task)) as frames:
            process.require_confined(next(frames, None))
            uses_chance = bool(re.search(language.chance, entry.text or ""))
            traits = Traits(uses_chance=uses_chance, has_return=True)
            compiled = Frame(wire.COMPILED, bytes(traits), b"")
            recoded = (_recoded(frame, request) for frame in frames)
            yield from read_outcomes(request, chain([compiled], recoded), process.ending)


def _environment(language: Language) -> list[bytes]:
    variables = {"LANG": "C.UTF-8", "HOME": "/nonexistent", **dict(language.environment)}
    needed = ("LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH", "SYSTEMROOT")
    variables |= {name: os.environ[name] for name in needed if name in os.environ}
    return [os.fsencode(f"{name}={value}") for name, value in variables.items()]


@contextmanager
def _entry_file(request: Request) -> Iterator[tuple[str, str]]:
    """Yield a private folder, and the name of the entry in it. Every entry has the same name."""
    with _PREPARING:
        folder = os.path.join(scratch_folder(), os.urandom(16).hex())
    name, code = f"entry{request.entry.language.extension}", request.entry.code
    path = os.path.join(folder, name)
    assert isinstance(code, bytes)

    def write() -> None:
        with writing(path), suppress(BrokenPipeError), open(path, "wb") as file:
            if is_once:  # Ruby needs the name to exist even after it has opened the file.
                open(f"{path}.empty", "xb").close()
                os.replace(f"{path}.empty", path)
            file.write(code)

    os.mkdir(folder)
    # A quine must not read its own file. So that is a pipe, and an empty file once it is open.
    is_once = request.rules.compare == "quine" and hasattr(os, "mkfifo")
    writer = Thread(target=write, daemon=True)
    try:
        if request.stdin:
            with writing(folder), open(os.path.join(folder, _INPUT), "wb") as file:
                file.write(request.stdin)
        if is_once:
            os.mkfifo(path)
            writer.start()
        elif request.rules.is_program:
            write()
        yield folder, name
    finally:
        with suppress(FileNotFoundError):
            if writer.is_alive():  # The interpreter never opened it.
                reader = os.open(path, os.O_RDONLY | os.O_NONBLOCK)
                writer.join(timeout=1)
                os.close(reader)
            os.unlink(path)
        with suppress(FileNotFoundError):
            os.unlink(os.path.join(folder, _INPUT))
        os.rmdir(folder)


def _order(request: Request, marker: bytes) -> bytes:
    """Return what a driver reads: a line of settings, and a line of arguments for each call."""
    code, rules = request.entry.code, request.rules
    assert isinstance(code, bytes)
    settings = {"marker": marker.hex(), "source": code.hex(), "name": rules.function}
    settings |= {"form": rules.form, "limit": str(request.result_limit)}
    return json.dumps(settings).encode() + b"\n" + request.inputs.json_lines


def _recoded(frame: Frame, request: Request) -> Frame:
    """Turn a result from JSON into the codec's bytes, which the judge compares."""
    if frame.kind != wire.RESULT:
        return frame
    try:
        value = json.loads(frame.payload.decode(errors="surrogatepass"))
        data = codec.encode(value, request.result_limit, request.rules.compare == "json")
    except json.JSONDecodeError:
        return frame._replace(kind=b"?")
    except (ValueError, RecursionError):
        return frame._replace(kind=wire.TOO_LARGE, payload=b"str\0" + frame.payload[:400])
    return Frame(frame.kind, data, frame.printed)
