"""Reads a request, confines this process, runs the entry on each input and sends what it did."""

import builtins
import io
import os
import site
import sys
from _collections_abc import Callable
from _frozen_importlib_external import SourceFileLoader
from _struct import Struct
from marshal import loads
from os import _exit, write
from time import process_time_ns, thread_time_ns
from types import CodeType, ModuleType

from ...core.calling import rules, wire
from ...core.calling.codec import NotPlain, OverLimit, encode
from ...core.calling.describe import describe_exception, describe_result, encode_text, record_exec
from ...core.calling.signs import set_clock_ahead, signs_in
from . import confine
from .audit import install_hook

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_pack_header = Struct(wire.HEADER).pack
_SMALL = 1000  # A value below this size is handled faster than the clock can be read.


def main(before_request: Callable[[], None] | None = None) -> None:
    _prepare()
    if before_request:
        before_request()
    # Only the request is marshalled: it comes from the judge, before any of the entry has run.
    request = loads(_read(int.from_bytes(_read(8))))
    is_program = request["form"] in ("stdin", "argv")
    channel = _Channel(request["marker"], is_program)
    is_other = "executable" in request
    if is_program or is_other:
        _give_input(request.pop("stdin"))
    if is_other:
        os.chdir(request["folder"])
        if request["stdin_file"]:
            with open(request["stdin_file"], "rb") as file:
                os.dup2(file.fileno(), 0)
    confine.set_limits(request["cpu_seconds"], request["memory"], by_data=is_other)
    if sys.platform == "linux":
        confine.confine_in_kernel(request["ruleset"], request["filter"])
    if request["audit"]:
        install_hook()
    if request.get("detail"):
        record_exec()
    if request.get("clock_ahead"):
        set_clock_ahead(request["clock_ahead"])
    channel.overhead = process_time_ns()
    channel.send(wire.CONFINED, sys.version.encode())
    if is_other:
        confine.become(*[request[key] for key in ("executable", "argv", "environment", "exec_key")])

    spare_memory = bytes(2 * 1024 * 1024)  # to report a MemoryError with
    try:
        (_run_program if is_program else _call_function)(request, channel)
    except rules.BrokenRule as error:
        channel.send(wire.INVALID, encode_text(f"{error.args[0]}\0{error.args[-1]}"))
    except BaseException as error:
        del spare_memory
        if is_program and isinstance(error, SystemExit):
            raise
        channel.send(wire.RAISED, describe_exception(error))
        if is_program and sys.excepthook is not sys.__excepthook__:
            raise
        if is_program:
            sys.exit(1)
    # A program ends as Python ends it, since threads, exit handlers and open files may yet print.
    if not is_program:
        _exit(0)


def _prepare() -> None:
    """Do the set-up that is the same for every entry. A fork server does it only once."""
    sys.dont_write_bytecode = True
    os.environ.clear()
    for name in [name for name in sys.modules if name.partition(".")[0] == "sudoku_golf"]:
        del sys.modules[name]
    if sys.platform == "linux":
        confine.link(sys.argv[1:])
        del sys.argv[1:]
    if sys.platform != "win32":
        confine.stat_only_what_opens()
    # Plain Python has exit, help and the like. Starting without site-packages left them out.
    site.setquit()
    site.setcopyright()
    site.sethelper()
    rules.compile_entry("0")  # Python creates the classes of its syntax tree on first use.


def _give_input(data: bytes) -> None:
    """Make standard input a file, as it is under `python entry.py < input`."""
    os.dup2(file := read_only_file(data), 0)
    os.close(file)
    stdin = open(0, encoding="utf-8", errors="surrogateescape", newline="\n", closefd=False)  # noqa: SIM115
    stdin.buffer.raw.name = "<stdin>"  # type: ignore[attr-defined]
    sys.stdin = sys.__stdin__ = stdin  # type: ignore[misc]


def read_only_file(data: bytes) -> int:
    """Return the descriptor of a file that holds this data, and has no name."""
    if sys.platform == "linux":
        try:
            with open(os.memfd_create("entry"), "wb") as file:
                file.write(data)
                return os.open(f"/proc/self/fd/{file.fileno()}", os.O_RDONLY)
        except (OSError, AttributeError):
            pass  # There is no /proc, or this Python was built for an old C library.
    from tempfile import TemporaryFile

    with TemporaryFile() as temporary:
        temporary.write(data)
        temporary.seek(0)
        return os.dup(temporary.fileno())


def _read(size: int) -> bytearray:
    """Read exactly this much of standard input."""
    data = bytearray(size)
    with io.FileIO(0, closefd=False) as stdin:
        unfilled = memoryview(data)
        while unfilled:
            if not (count := stdin.readinto(unfilled)):
                _exit(1)  # The judge has gone.
            unfilled = unfilled[count:]
    return data


class _Channel:
    """Frames share a pipe with standard error, and with standard output unless it is the result."""

    def __init__(self, marker: bytes, is_program: bool) -> None:
        self.overhead = 0  # nanoseconds of CPU that were not the entry's
        self._marker = marker
        self._pipe = os.dup(2)  # The entry may close or replace its streams.
        assert isinstance(sys.stdout, io.TextIOWrapper)
        # Line by line, so that a timeout loses nothing that a function printed.
        sys.stdout.reconfigure(newline="\n", line_buffering=not is_program)
        if not is_program:
            os.dup2(2, 1)
        streams = (sys.stderr,) if is_program else (sys.stdout, sys.stderr)
        self._flushes = [stream.flush for stream in streams]

    def unbilled(self, work: "Callable[..., Any]", *arguments: object) -> "Any":
        """Do work whose time the entry should not be charged for."""
        started = thread_time_ns()
        result = work(*arguments)
        self.overhead += thread_time_ns() - started
        return result

    def send(self, kind: bytes, payload: bytes) -> None:
        for flush in self._flushes:
            try:
                flush()
            except (OSError, ValueError):
                continue
        frame = _pack_header(self._marker, kind, len(payload), self.overhead // 1000) + payload
        while frame:
            frame = frame[write(self._pipe, frame) :]


def _run_program(request: "dict[str, Any]", channel: _Channel) -> None:
    # Neither the source nor its tree stays within reach, where a false quine could find it.
    code, tree = rules.compile_entry(request.pop("code"), request["signs"])
    channel.send(wire.COMPILED, signs_in(tree, "", request["inner"]) if request["signs"] else b"")
    del tree, request["inner"]
    sys.argv[:] = [rules.FILE_NAME, *request["argv"]]
    _run_module(code, "__main__")


def _call_function(request: "dict[str, Any]", channel: _Channel) -> None:
    name, arity, is_def = request["function"], request["arity"], request["form"] == "def"
    code, tree = rules.compile_entry(request["code"], is_def or request["signs"])
    definitions = rules.top_level_definitions(code, tree, name, arity) if is_def else []
    channel.send(wire.COMPILED, signs_in(tree, name, request["inner"]) if request["signs"] else b"")

    f = _run_module(code, "entry").get(name)
    if is_def:
        rules.check_function(f, definitions, name, arity)
    if not callable(f):
        raise rules.BrokenRule(f"the entry does not bind `{name}` to anything callable")
    channel.send(wire.LOADED, b"")

    limit, as_json = request["limit"], request["as_json"]
    for encoded_args in request["calls"]:
        if len(encoded_args) < _SMALL:
            args = loads(encoded_args)
        else:
            args = channel.unbilled(loads, encoded_args)
        try:
            result = f(*args)
        except MemoryError:
            raise  # The process is in no state to go on.
        except BaseException as error:
            channel.send(wire.RAISED, channel.unbilled(describe_exception, error))
            continue
        if type(result) is str and len(result) < _SMALL:
            channel.send(wire.RESULT, encode(result, limit))
        else:
            channel.unbilled(channel.send, *channel.unbilled(_frame_for, result, limit, as_json))


def _frame_for(result: object, limit: int, as_json: bool) -> tuple[bytes, bytes]:
    try:
        return wire.RESULT, encode(result, limit, as_json)
    except NotPlain as error:
        return wire.NOT_PLAIN, describe_result(result, str(error))
    except OverLimit:
        return wire.TOO_LARGE, describe_result(result, "")


def _run_module(code: CodeType, name: str) -> "dict[str, Any]":
    # The entry gets builtins of its own, so that what it does to them cannot reach this package.
    own_builtins = sys.modules["builtins"] = ModuleType("builtins")
    vars(own_builtins).update(vars(builtins))
    module = sys.modules[name] = ModuleType(name)
    namespace = vars(module)
    # A script starts with these names, in this order. Which ones depends on Python's version.
    namespace["__loader__"] = SourceFileLoader(name, rules.FILE_NAME)
    if sys.version_info < (3, 14):
        namespace["__annotations__"] = {}
    namespace.update(__builtins__=own_builtins, __file__=rules.FILE_NAME)
    if sys.version_info < (3, 15):
        namespace["__cached__"] = None
    sys.setrecursionlimit(sys.getrecursionlimit() + 5)  # Our own frames do not count.
    exec(code, namespace)
    return namespace
