"""Read a request, confine this process, then call the entry on each board and send what it did."""

import builtins
import io
import marshal
import os
import site
import sys
from _collections_abc import Callable
from os import _exit, write
from types import FunctionType, ModuleType

from . import confine, rules, wire
from .audit import install_hook
from .describe import describe_exception, describe_result, encode_text

Send = Callable[[bytes, bytes], None]


def main() -> None:
    # Only the request is marshalled: it comes from the judge, before any of the entry has run.
    request = marshal.loads(sys.stdin.buffer.read())
    send = _open_channel(request["marker"])
    _confine(request["cpu_seconds"], request["ruleset"], request["filter"], request["audit"])
    send(wire.CONFINED, b"")

    spare_memory = bytes(2 * 1024 * 1024)  # to report a MemoryError with
    try:
        f = _load(request["text"], send)
        boards, wants_text = request["boards"], request["wants_text"]
        for start in range(0, len(boards), 81):
            send(*describe_result(f(list(boards[start : start + 81])), wants_text))
    except rules.BrokenRule as error:
        send(wire.INVALID, encode_text(str(error)))
    except BaseException as error:
        del spare_memory
        send(wire.RAISED, describe_exception(error))
    _exit(0)  # Wait for none of the entry's threads or exit handlers.


def _open_channel(marker: bytes) -> Send:
    channel = os.dup(1)  # The entry may close or replace its standard output.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(line_buffering=True)  # so that a timeout loses no printed line
    flushes = (sys.stdout.flush, sys.stderr.flush)

    def send(kind: bytes, payload: bytes) -> None:
        for flush in flushes:
            try:
                flush()
            except (OSError, ValueError):
                continue
        frame = marker + kind + len(payload).to_bytes(4) + payload
        while frame:
            frame = frame[write(channel, frame) :]

    return send


def _confine(cpu_seconds: int, ruleset: int | None, seccomp_filter: bytes, audit: bool) -> None:
    sys.path.pop()  # the harness's folder, from which this package came
    sys.dont_write_bytecode = True
    os.environ.clear()
    confine.set_limits(cpu_seconds)
    if sys.platform == "linux":
        confine.confine_in_kernel(ruleset, seccomp_filter)
    if audit:
        install_hook()
    for name in [name for name in sys.modules if name.partition(".")[0] == __package__]:
        del sys.modules[name]


def _load(text: str, send: Send) -> FunctionType:
    code, tree = rules.compile_entry(text)
    definitions = rules.top_level_definitions(code, tree)
    send(wire.COMPILED, b"sets" if rules.may_use_sets(tree) else b"")

    # Plain Python has exit, help and the like. Starting without site-packages left them out.
    site.setquit()
    site.setcopyright()
    site.sethelper()
    # The entry gets builtins of its own, so that what it does to them cannot reach this package.
    own_builtins = sys.modules["builtins"] = ModuleType("builtins")
    vars(own_builtins).update(vars(builtins))
    module = sys.modules["entry"] = ModuleType("entry")
    namespace = vars(module)
    namespace.update(__builtins__=own_builtins, __file__=rules.FILE_NAME)
    sys.setrecursionlimit(sys.getrecursionlimit() + 4)  # Our frames are not the entry's to pay for.
    exec(code, namespace)
    f = rules.checked_function(namespace.get("f"), definitions)
    send(wire.LOADED, b"")
    return f
