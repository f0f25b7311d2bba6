"""Read a request, confine this process, then run the entry on each case and send what it did."""

import builtins
import io
import os
import site
import sys
from _collections_abc import Callable
from marshal import loads
from os import _exit, write
from types import CodeType, ModuleType

from . import confine, rules, wire
from .audit import install_hook
from .codec import NotPlain, TooLarge, encode
from .describe import describe_exception, describe_result, encode_text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

Send = Callable[[bytes, bytes], None]


def main(before_request: Callable[[], None] | None = None) -> None:
    _prepare()
    if before_request:
        before_request()
    # Only the request is marshalled: it comes from the judge, before any of the entry has run.
    request = loads(_read(int.from_bytes(_read(8))))
    is_program = request["form"] in ("stdin", "argv")
    send = _open_channel(request["marker"], is_program)
    confine.set_limits(request["cpu_seconds"])
    if sys.platform == "linux":
        confine.confine_in_kernel(request["ruleset"], request["filter"])
    if request["audit"]:
        install_hook()
    send(wire.CONFINED, sys.version.encode())

    spare_memory = bytes(2 * 1024 * 1024)  # to report a MemoryError with
    try:
        (_run_program if is_program else _call_function)(request, send)
    except rules.BrokenRule as error:
        send(wire.INVALID, encode_text(f"{error.args[0]}\0{error.args[-1]}"))
    except BaseException as error:
        del spare_memory
        if is_program and isinstance(error, SystemExit):
            raise
        send(wire.RAISED, describe_exception(error))
        if is_program and sys.excepthook is not sys.__excepthook__:
            raise
        if is_program:
            sys.exit(1)
    # A program ends as Python ends it, since threads, exit handlers and open files may yet print.
    if not is_program:
        _exit(0)


def _prepare() -> None:
    """All that is the same for every entry, so that a fork server does it only once."""
    sys.path.pop()  # the harness's folder, from which this package came
    sys.dont_write_bytecode = True
    os.environ.clear()
    for name in [name for name in sys.modules if name.partition(".")[0] == __package__]:
        del sys.modules[name]
    if sys.platform != "win32":
        confine.stat_only_what_opens()
    # Plain Python has exit, help and the like. Starting without site-packages left them out.
    site.setquit()
    site.setcopyright()
    site.sethelper()
    rules.compile_entry("0")  # The first tree makes all its classes.


def _read(size: int) -> bytearray:
    """Exactly this much of standard input. What follows is a program's own."""
    data = bytearray(size)
    with io.FileIO(0, closefd=False) as stdin:
        unfilled = memoryview(data)
        while unfilled:
            if not (count := stdin.readinto(unfilled)):
                _exit(1)  # The judge has gone.
            unfilled = unfilled[count:]
    return data


def _open_channel(marker: bytes, is_program: bool) -> Send:
    """Frames share a pipe with standard error, and with standard output unless it is the result."""
    channel = os.dup(2)  # The entry may close or replace its streams.
    assert isinstance(sys.stdout, io.TextIOWrapper)
    # Line by line, so that a timeout loses nothing that a function printed.
    sys.stdout.reconfigure(newline="\n", line_buffering=not is_program)
    if not is_program:
        os.dup2(2, 1)
    streams = (sys.stderr,) if is_program else (sys.stdout, sys.stderr)
    flushes = [stream.flush for stream in streams]

    def send(kind: bytes, payload: bytes) -> None:
        for flush in flushes:
            try:
                flush()
            except (OSError, ValueError):
                continue
        frame = b"".join((marker, kind, len(payload).to_bytes(4), payload))
        while frame:
            frame = frame[write(channel, frame) :]

    return send


def _run_program(request: "dict[str, Any]", send: Send) -> None:
    code, tree = rules.compile_entry(request["code"])
    send(wire.COMPILED, b"sets" * rules.may_use_sets(tree))
    sys.argv[:] = [rules.FILE_NAME, *request["argv"]]
    _run_module(code, "__main__")


def _call_function(request: "dict[str, Any]", send: Send) -> None:
    name, arity, is_def = request["function"], request["arity"], request["form"] == "def"
    code, tree = rules.compile_entry(request["code"])
    definitions = rules.top_level_definitions(code, tree, name, arity) if is_def else []
    signs = b"sets " * rules.may_use_sets(tree) + b"returns" * rules.has_return(tree, name)
    send(wire.COMPILED, signs)

    f = _run_module(code, "entry").get(name)
    if is_def:
        rules.check_function(f, definitions, name, arity)
    if not callable(f):
        raise rules.BrokenRule(f"the entry does not bind `{name}` to anything callable")
    send(wire.LOADED, b"")

    limit, as_json = request["limit"], request["as_json"]
    for args in request["calls"]:
        result = f(*loads(args))
        try:
            send(wire.RESULT, encode(result, limit, as_json))
        except NotPlain as error:
            send(wire.NOT_PLAIN, describe_result(result, str(error)))
        except TooLarge:
            send(wire.TOO_LARGE, describe_result(result, ""))


def _run_module(code: CodeType, name: str) -> "dict[str, Any]":
    # The entry gets builtins of its own, so that what it does to them cannot reach this package.
    own_builtins = sys.modules["builtins"] = ModuleType("builtins")
    vars(own_builtins).update(vars(builtins))
    module = sys.modules[name] = ModuleType(name)
    namespace = vars(module)
    namespace.update(__builtins__=own_builtins, __file__=rules.FILE_NAME)
    sys.setrecursionlimit(sys.getrecursionlimit() + 5)  # Our frames are not the entry's to pay for.
    exec(code, namespace)
    return namespace
