"""Builds the seccomp filter, which lists the allowed system calls. Others fail with EPERM."""

import ctypes
import errno
import os
import struct
import sys
from dataclasses import dataclass

from ..child.confine import OWN_PID, PR_SET_SECCOMP, SECCOMP_MODE_FILTER

# Each processor's audit code, and its column in the tables below.
_PROCESSORS = {"x86_64": (0xC000003E, 0), "aarch64": (0xC00000B7, 1)}

# Calls that reach nothing outside the process, as name:x86-64 number:AArch64 number.
_ALLOWED = """
    read:0:63 write:1:64 readv:19:65 writev:20:66 pread64:17:67 lseek:8:62 close:3:57
    dup:32:23 dup2:33: dup3:292:24 pipe:22: pipe2:293:59 close_range:436:436
    fstat:5:80 getdents64:217:61 getcwd:79:17
    mmap:9:222 munmap:11:215 mremap:25:216 mprotect:10:226 madvise:28:233 brk:12:214
    futex:202:98 set_robust_list:273:99 rseq:334:293 sched_yield:24:124 sched_getaffinity:204:123
    rt_sigaction:13:134 rt_sigprocmask:14:135 rt_sigreturn:15:139 rt_sigtimedwait:128:137
    sigaltstack:131:132 restart_syscall:219:128 alarm:37: setitimer:38:103 getitimer:36:102
    pause:34: poll:7: ppoll:271:73 select:23: pselect6:270:72 nanosleep:35:101
    epoll_create1:291:20 epoll_ctl:233:21 epoll_wait:232: epoll_pwait:281:22
    sendto:44:206 recvfrom:45:207 getsockname:51:204
    clock_nanosleep:230:115 clock_gettime:228:113 clock_getres:229:114 gettimeofday:96:169
    time:201: times:100:153 getrusage:98:165 getrandom:318:278 uname:63:160 sysinfo:99:179
    getpid:39:172 gettid:186:178 getppid:110:173 getuid:102:174 geteuid:107:175 getgid:104:176
    getegid:108:177 exit:60:93 exit_group:231:94
"""
# What other languages' interpreters need besides: to start, to find their files, and for timers.
_FOR_INTERPRETERS = """
    arch_prctl:158: set_tid_address:218:96 capget:125:90 getgroups:115:158 getpgrp:111:
    getrlimit:97:163 fadvise64:221:223 sched_getparam:143:121 sched_getscheduler:145:120
    rt_sigsuspend:130:133
    stat:4: lstat:6: newfstatat:262:79 statx:332:291 access:21: faccessat:269:48 faccessat2:439:439
    readlink:89: readlinkat:267:78
    eventfd2:290:19 timer_create:222:107 timer_settime:223:110 timer_delete:226:111
"""


@dataclass(frozen=True)
class _Guard:
    """Allows a call only if one argument, after masking, has one of these values."""

    call: str
    argument: int
    values: tuple[int, ...]
    mask: int = 0xFFFFFFFF


_O_TRUNC, _O_PATH, _AT_EMPTY_PATH, _CLONE_THREAD = 0x200, 0x200000, 0x1000, 0x10000
# Before Linux 6.2, Landlock does not see a file being truncated unless it is opened for writing.
# It never sees O_PATH, which would let fstat reach any file.
_OPEN_MODES = (0, 1, 2, _O_TRUNC | 1, _O_TRUNC | 2)
_GUARDS = (
    _Guard("open:2:", 1, _OPEN_MODES, mask=_O_PATH | _O_TRUNC | 3),
    _Guard("openat:257:56", 2, _OPEN_MODES, mask=_O_PATH | _O_TRUNC | 3),
    _Guard("newfstatat:262:79", 3, (_AT_EMPTY_PATH,)),  # as glibc's fstat calls it
    _Guard("clone:56:220", 0, (_CLONE_THREAD,), mask=_CLONE_THREAD),  # threads, not processes
    _Guard("kill:62:129", 0, (OWN_PID,)),
    _Guard("tgkill:234:131", 0, (OWN_PID,)),
    _Guard("prlimit64:302:261", 0, (0,)),  # its own limits, which it can only lower
    _Guard("fcntl:72:25", 1, (0, 1, 2, 3, 4, 1030)),  # dup and flags; no locks, no F_SETOWN
    _Guard("ioctl:16:29", 1, (0x5421, 0x5450, 0x5451)),  # FIONBIO, FIONCLEX, FIOCLEX
    _Guard("socketpair:53:199", 1, (1,), mask=0xF),  # a stream to itself, which asyncio needs
)
_INTERPRETER_GUARDS = (
    # The three above, and TCGETS, TIOCGWINSZ and FIONREAD, which only ask.
    _Guard("ioctl:16:29", 1, (0x5421, 0x5450, 0x5451, 0x5401, 0x5413, 0x541B)),
    _Guard("prctl:157:167", 0, (15, 16, 41)),  # a thread's name, and no huge pages
)
_CLONE3 = 435  # A filter cannot read its flags. ENOSYS makes the C library use clone.

# Classic BPF's opcodes, seccomp's verdicts, and offsets into struct seccomp_data.
_LOAD, _AND, _IF_EQUAL, _RETURN = 0x20, 0x54, 0x15, 0x06
_ALLOW, _FAIL_WITH, _KILL = 0x7FFF0000, 0x00050000, 0x80000000
_CALL, _PROCESSOR, _ARGUMENTS = 0, 4, 16


def make_filter(exec_key: int | None = None) -> bytes:
    """Return the filter's BPF code, or b"" if this kernel or processor cannot use it.

    With `exec_key` it is the filter for another language. That allows `execve` only with the key
    as an unused argument. The child has the key, and the interpreter that it becomes does not.
    """
    machine = os.uname().machine
    if machine not in _PROCESSORS or sys.maxsize < 2**32 or not _kernel_has_filters():
        return b""
    processor, column = _PROCESSORS[machine]
    refuse = _step(_RETURN, _FAIL_WITH | errno.EPERM)

    # The kernel would work out every call's verdict in advance, which takes a tenth of a short
    # process's life. It does not try for a filter that starts by looking at an argument.
    steps = [_step(_LOAD, _ARGUMENTS)]
    steps += [_step(_LOAD, _PROCESSOR), _step(_IF_EQUAL, processor, 1), _step(_RETURN, _KILL)]
    steps.append(_step(_LOAD, _CALL))
    allowed, guards = _ALLOWED, [*_GUARDS]
    if exec_key is not None:  # The first rule for a call decides.
        allowed += _FOR_INTERPRETERS
        guards[:0] = [*_INTERPRETER_GUARDS, _Guard("execve:59:221", 3, (exec_key,))]
    for call in allowed.split():
        if number := call.split(":")[1 + column]:
            steps += _when(int(number), [_step(_RETURN, _ALLOW)])
    for guard in guards:
        if number := guard.call.split(":")[1 + column]:
            checks = [_step(_LOAD, _ARGUMENTS + 8 * guard.argument), _step(_AND, guard.mask)]
            for value in guard.values:
                checks += _when(value, [_step(_RETURN, _ALLOW)])
            steps += _when(int(number), [*checks, refuse])
    steps += _when(_CLONE3, [_step(_RETURN, _FAIL_WITH | errno.ENOSYS)])
    return b"".join([*steps, refuse])


def _when(value: int, steps: list[bytes]) -> list[bytes]:
    return [_step(_IF_EQUAL, value, skip_if_not=len(steps)), *steps]


def _step(opcode: int, operand: int, skip_if_so: int = 0, skip_if_not: int = 0) -> bytes:
    return struct.pack("<HBBI", opcode, skip_if_so, skip_if_not, operand)


def _kernel_has_filters() -> bool:
    """Return true if the kernel supports filters. It then rejects a null filter with EFAULT."""
    arguments = map(ctypes.c_long, (PR_SET_SECCOMP, SECCOMP_MODE_FILTER, 0, 0, 0))
    ctypes.CDLL(None, use_errno=True).prctl(*arguments)
    return ctypes.get_errno() == errno.EFAULT
