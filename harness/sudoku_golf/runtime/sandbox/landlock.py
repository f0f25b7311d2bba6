"""Builds the Landlock ruleset, which lists the files that an entry may open.

It calls the kernel directly, because it needs rules for single files, and py-landlock has none.
"""

import ctypes
import os
import stat
import struct
from collections.abc import Iterable

_CREATE_RULESET, _ADD_RULE = 444, 445  # the same on every processor that Linux still runs on
_ASK_VERSION = _PATH_BENEATH = 1
_EXECUTE, _WRITE_FILE, _READ_FILE, _READ_FOLDER, _TRUNCATE = 1, 1 << 1, 1 << 2, 1 << 3, 1 << 14

_libc = ctypes.CDLL(None)


def make_ruleset(
    readable: Iterable[str], programs: Iterable[str] = (), scratch: str | None = None
) -> int | None:
    """Return the descriptor of a ruleset that allows these paths, or None without Landlock.

    `programs` may also be run. The files in `scratch` may be read, but not listed, and those in its
    subfolder "output" may be written, but not made.
    """
    version = _syscall(_CREATE_RULESET, None, 0, _ASK_VERSION)
    if version < 1:
        return None
    # Whatever is named here is denied, unless a rule allows it. Later kernels can name more.
    file_rights = {1: 13, 2: 14, 3: 15, 4: 15}.get(version, 16)
    tcp = 0b11 if version >= 4 else 0
    signals_and_sockets = 0b11 if version >= 6 else 0
    denied = struct.pack("=3Q", (1 << file_rights) - 1, tcp, signals_and_sockets)
    ruleset = _syscall(_CREATE_RULESET, denied, len(denied), 0)
    if ruleset < 0:
        return None
    for path in (*readable, "/etc/ld.so.cache", "/dev/urandom"):
        _allow(ruleset, path, _READ_FILE, _READ_FOLDER)
    for path in programs:
        _allow(ruleset, path, _READ_FILE | _EXECUTE)
    if scratch:
        _allow(ruleset, scratch, _READ_FILE)
        _allow(ruleset, f"{scratch}/output", _WRITE_FILE | (_TRUNCATE if version >= 3 else 0))
    _allow(ruleset, os.devnull, _READ_FILE | _WRITE_FILE)
    return ruleset


def _allow(ruleset: int, path: str, rights: int, folder_rights: int = 0) -> None:
    try:
        descriptor = os.open(path, os.O_PATH)
    except OSError:
        return  # If we cannot open the path, an entry does not need it.
    if stat.S_ISDIR(os.fstat(descriptor).st_mode):
        rights |= folder_rights
    _syscall(_ADD_RULE, ruleset, _PATH_BENEATH, struct.pack("=Qi", rights, descriptor), 0)
    os.close(descriptor)


def _syscall(*arguments: int | bytes | None) -> int:
    words = [ctypes.c_long(item) if isinstance(item, int) else item for item in arguments]
    return int(_libc.syscall(*words))
