"""Runs the fork server: one interpreter that forks a copy for each process an entry needs.

It never sees source or cases. The parent writes those straight to each copy's pipe.
Its standard input is a socket to the parent. When that closes, it kills its copies and exits.
"""

import _socket
import gc
import os
import sys
from _struct import Struct

ORDER = Struct("q")  # 0 to fork, with three pipes attached; or the pid of a copy to end
# The new pid, or minus the errno. Or else the exit status, the CPU seconds and the peak memory.
REPLY = Struct("qdq")

_PIPES = Struct("3i")
_SIGKILL = 9


def serve() -> None:
    """Serve requests. Return only in a forked copy, with the three pipes as standard streams."""
    judge = _socket.socket(fileno=os.dup(0))
    copies: set[int] = set()
    gc.freeze()  # Otherwise garbage collection in a fork would copy every memory page.
    try:
        while True:
            order, attached, _, _ = judge.recvmsg(ORDER.size, _socket.CMSG_SPACE(_PIPES.size))
            if not order:
                break
            if pid := ORDER.unpack(order)[0]:
                copies.discard(pid)
                judge.sendall(REPLY.pack(*_end(pid)))
                continue
            pipes = _PIPES.unpack(attached[0][2])
            if not (pid := _fork(pipes)):
                judge.close()
                return
            copies.add(pid)
            judge.sendall(REPLY.pack(pid, 0, 0))
    except OSError:
        pass  # The judge has gone.
    for pid in copies:
        if pid > 0:
            _end(pid)
    os._exit(0)


def _fork(pipes: tuple[int, ...]) -> int:
    try:
        pid = os.fork()
    except OSError as error:
        pid = -(error.errno or 1)
    if not pid:
        os.setsid()
        for stream, pipe in enumerate(pipes):
            os.dup2(pipe, stream)
    for pipe in pipes:
        os.close(pipe)
    return pid


def _end(pid: int) -> tuple[int, float, int]:
    """Kill the copy and its process group, and return its exit status and CPU seconds.

    The pid cannot be reused before it is reaped here, so no other process can be hit.
    """
    for target in (pid, -pid):
        try:
            os.kill(target, _SIGKILL)
        except OSError:
            continue
    _, status, usage = os.wait4(pid, 0)
    peak = usage.ru_maxrss * 1024 if sys.platform == "linux" else 0
    return os.waitstatus_to_exitcode(status), usage.ru_utime + usage.ru_stime, peak
