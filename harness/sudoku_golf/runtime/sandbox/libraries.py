"""Finds the files that an interpreter needs, as the dynamic loader would. It runs nothing."""

import os
import re
import struct
from collections.abc import Iterable, Iterator
from functools import cache
from mmap import ACCESS_READ, mmap
from typing import NamedTuple

from ...core.model import Python
from ..child.audit import PACKAGE_FOLDERS

_LOAD, _DYNAMIC, _INTERPRETER = 1, 2, 3  # kinds of segment
_NEEDED, _STRINGS, _RPATH, _RUNPATH = 1, 5, 15, 29  # tags in the dynamic segment
# For 32 and 64 bits: where the segments are listed; a segment's kind, offset, address and size;
# and a tag with its value.
_LAYOUTS = {1: ("28xI10xHH", "III4xI", "II"), 2: ("32xQ14xHH", "I4xQQ8xQ", "QQ")}


class _Elf(NamedTuple):
    machine: bytes
    needed: list[str]
    rpath: list[str]  # It also holds for the libraries that this file loads.
    runpath: list[str]


def needed_libraries(files: Iterable[str]) -> set[str]:
    """Return the paths of the libraries that these files need, directly or through each other.

    Give a program first, by its real path, and then the modules that it loads: its RPATH holds
    for them too. Files that are not ELF, and libraries that cannot be found, are left out.
    """
    read, environment, system = cache(_read_elf), environment_folders(), system_folders()
    found: set[str] = set()
    of_program: list[str] = []
    for number, file in enumerate(files):
        queue = [(file, of_program.copy())]
        for path, inherited in queue:
            if not (elf := read(path)):
                continue
            if number == 0:
                of_program += elf.rpath
            rpath = elf.rpath + inherited
            folders = [*([] if elf.runpath else rpath), *environment, *elf.runpath, *system]
            for name in elf.needed:
                places = [name] if "/" in name else (f"{folder}/{name}" for folder in folders)
                fitting = (at for at in places if (it := read(at)) and it.machine == elf.machine)
                if (library := next(fitting, None)) and library not in found:
                    found.add(library)
                    queue.append((library, rpath))
    return found


def usual_folders(prefix: str) -> set[str]:
    """Return the real paths of the system's library folders, and of an installation's own."""
    return set(map(os.path.realpath, (f"{prefix}/lib", *system_folders(), *environment_folders())))


def libraries_beside(prefix: str) -> Iterator[str]:
    """Yield the lib*.so files in the usual folders, which a module may load by name."""
    for folder in usual_folders(prefix):
        try:
            items = list(os.scandir(folder))
        except OSError:
            continue
        for item in items:
            if not item.name.startswith("lib") or ".so." not in f"{item.name}.":
                continue
            # Most are links to a file in the same folder, which gets its own rule.
            if (not item.is_symlink() or "/" in os.readlink(item)) and item.is_file():
                yield item.path


def system_folders() -> list[str]:
    """Return the folders that hold the system's libraries: libc's own, and the usual ones."""
    try:
        with open("/proc/self/maps", errors="surrogateescape") as maps:
            loaded = [it[it.index("/") :] for it in maps if re.search(r"/libc[.-]|/ld-", it)]
    except OSError:
        loaded = []
    return list(dict.fromkeys([*map(os.path.dirname, loaded), "/usr/lib", "/usr/local/lib"]))


def environment_folders() -> list[str]:
    return list(filter(os.path.isabs, os.environ.get("LD_LIBRARY_PATH", "").split(":")))


def _read_elf(path: str) -> _Elf | None:
    if not (os.path.isabs(path) and os.path.isfile(path)):
        return None
    try:
        with open(path, "rb", 0) as file, mmap(file.fileno(), 0, access=ACCESS_READ) as data:
            return _parse(data, os.path.dirname(path)) if data[:4] == b"\x7fELF" else None
    except (OSError, ValueError, LookupError, OverflowError, struct.error):
        return None


def _parse(data: mmap, origin: str) -> _Elf:
    order = "<" if data[5] == 1 else ">"
    header, segment, tag = (order + layout for layout in _LAYOUTS[data[4]])
    start, step, count = struct.unpack_from(header, data)
    segments = [struct.unpack_from(segment, data, start + step * n) for n in range(count)]
    dynamic = b"".join(data[at : at + size] for kind, at, _, size in segments if kind == _DYNAMIC)
    tags = list(struct.iter_unpack(tag, dynamic))
    table = dict(tags).get(_STRINGS, -1)  # an address in memory, not yet an offset in the file
    offsets = [
        at + table - address
        for kind, at, address, size in segments
        if kind == _LOAD and address <= table < address + size
    ]

    def text(at: int) -> str:
        return os.fsdecode(data[at : data.find(b"\0", at)])

    def texts(wanted: int) -> list[str]:
        found = (text(offsets[0] + value) for kind, value in tags if kind == wanted)
        return [it.replace("${ORIGIN}", origin).replace("$ORIGIN", origin) for it in found]

    def folders(wanted: int) -> list[str]:
        return list(filter(os.path.isabs, ":".join(texts(wanted)).split(":")))

    loader = [text(at) for kind, at, _, _ in segments if kind == _INTERPRETER]
    runpath = folders(_RUNPATH)
    rpath = [] if runpath else folders(_RPATH)
    return _Elf(data[4:6] + data[18:20], loader + texts(_NEEDED), rpath, runpath)


def python_files(python: Python) -> tuple[list[str], tuple[str, ...]]:
    """Return the paths that it must be able to read, and the modules to link before confinement.

    Nix and its like keep each library in a folder of its own. The loader gives up on such a
    folder if it may not `stat` it, so there the extension modules are linked in advance.
    """
    folders = [it for it in python.path if it.endswith("/lib-dynload") and os.path.isdir(it)]
    modules = [f"{folder}/{name}" for folder in folders for name in os.listdir(folder)]
    usual = usual_folders(python.prefix)
    linked = needed_libraries([python.executable, *modules])
    is_scattered = any(os.path.dirname(os.path.realpath(path)) not in usual for path in linked)
    # A rule for the standard library's whole folder would allow site-packages.
    names = set(os.listdir(python.library)) - PACKAGE_FOLDERS
    library = [f"{python.library}/{name}" for name in names]
    readable = [*library, *folders, *libraries_beside(python.prefix), *linked]
    return readable, tuple(modules) if is_scattered else ()
