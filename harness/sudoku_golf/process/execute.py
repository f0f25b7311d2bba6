"""Start a child, stream its frames, and see to it that it ends. Nothing else runs an entry."""

import marshal
import math
import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Generator, Iterator
from contextlib import suppress
from queue import Empty, Queue

from ..base.errors import GolfError
from ..model.run import Batch
from .child.wire import MARKER_SIZE
from .clock import TICK, Clock
from .frames import Frame, FrameReader
from .sandbox import current_sandbox

# The last frame, which the runner adds. These kinds are too long for a child to send.
ENDED = b"ended"  # the payload is the exit status
TIMED_OUT = b"timed out"

# The interpreter behind any virtual environment, with no site-packages and no working directory.
_COMMAND = [
    getattr(sys, "_base_executable", sys.executable),
    *("-S", "-s", "-P", "-X", "utf8", "-c"),
    "import sys; sys.path.append(sys.argv.pop()); from child.main import main; main()",
    os.path.dirname(os.path.abspath(__file__)),
]
_NEEDED_TO_START = ("LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH", "PYTHONHOME", "SYSTEMROOT")
_CHUNK = 256 * 1024

Child = subprocess.Popen[bytes]


def execute(
    text: str, batch: Batch, wants_text: bool, time_limit: float, stop: threading.Event | None
) -> Generator[Frame, None, None]:
    """The frames of one process, up to ENDED or TIMED_OUT. Closing the generator kills it.

    Ctrl-C reaches only the main thread. Setting `stop` has the same effect on this one.
    """
    sandbox = current_sandbox()
    marker = os.urandom(MARKER_SIZE)
    request = {
        "marker": marker,
        "text": text,
        "boards": batch.boards,
        "wants_text": wants_text,
        "cpu_seconds": math.ceil(time_limit) + 1,
        "ruleset": sandbox.ruleset,
        "filter": sandbox.seccomp_filter,
        "audit": not sandbox.stops_attacks,
    }
    reader = FrameReader(marker)
    child = _start(batch.hash_seed, sandbox.ruleset)
    timed_out = False
    try:
        for chunk in _output(child, marshal.dumps(request), Clock(child.pid, time_limit), stop):
            yield from reader.feed(chunk)
    except TimeoutError:
        timed_out = True
    finally:
        cpu_time = _end(child)
    kind = TIMED_OUT if timed_out or cpu_time > time_limit else ENDED
    yield Frame(kind, b"%d" % child.returncode, reader.leftover())


def _start(hash_seed: int, ruleset: int | None) -> Child:
    environment = {name: os.environ[name] for name in _NEEDED_TO_START if name in os.environ}
    # glibc would else reserve 64 MiB of the entry's memory for each thread.
    environment |= {"PYTHONHASHSEED": str(hash_seed), "MALLOC_ARENA_MAX": "1"}
    try:
        return subprocess.Popen(
            _COMMAND,
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            cwd=os.path.abspath(os.sep),
            env=environment,
            pass_fds=() if ruleset is None else (ruleset,),
            start_new_session=True,
            pipesize=_CHUNK,
        )
    except OSError as error:
        raise GolfError(f"cannot start {_COMMAND[0]} to run the entry: {error.strerror}") from None


def _output(
    child: Child, request: bytes, clock: Clock, stop: threading.Event | None
) -> Iterator[bytes]:
    """What the child writes, until it closes its output. Raises TimeoutError."""
    # A thread does the blocking reads, as Windows cannot wait on a pipe with a timeout.
    chunks: Queue[bytes] = Queue(maxsize=8)
    abandoned = threading.Event()
    threading.Thread(target=_pump, args=(child, request, chunks, abandoned), daemon=True).start()
    try:
        while not clock.is_up():
            if stop and stop.is_set():
                raise KeyboardInterrupt
            with suppress(Empty):
                if not (chunk := chunks.get(timeout=TICK)):
                    return
                yield chunk
        raise TimeoutError
    finally:
        abandoned.set()
        while not chunks.empty():  # Make room, in case the pump is waiting for it.
            chunks.get()


def _pump(child: Child, request: bytes, chunks: Queue[bytes], abandoned: threading.Event) -> None:
    assert child.stdin
    assert child.stdout
    with child.stdin, suppress(OSError):  # A child that has died shows as the end of its output.
        while request:
            request = request[child.stdin.write(request) :]
    with child.stdout:
        while not abandoned.is_set():
            chunks.put(chunk := child.stdout.read(_CHUNK))
            if not chunk:
                return
            if len(chunk) < _CHUNK // 8:
                time.sleep(0.002)  # Waking for every result would cost more than most entries do.


def _end(child: Child) -> float:
    """Kill the child and its process group, and return the CPU seconds that it used."""
    if sys.platform == "win32":
        child.kill()
        child.wait()
        return 0.0
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(child.pid, signal.SIGKILL)
    _, status, usage = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    return usage.ru_utime + usage.ru_stime
