"""The fallback guard, where the kernel offers less. It stops accidents, and not attacks."""

import os
import sys

PACKAGE_FOLDERS = {"site-packages", "dist-packages"}

_WRITING = os.O_WRONLY | os.O_RDWR | os.O_APPEND | os.O_CREAT | os.O_TRUNC
_READS = {"open", "os.listdir", "os.scandir"}
_HARMLESS = {"os.putenv", "os.unsetenv", "os.walk", "os.fwalk", "os.chdir"}
_FORBIDDEN = (
    "os.",
    "socket.",
    "subprocess.",
    "resource.",
    "syslog.",
    "winreg.",
    "_winapi.",
    "_posixsubprocess.",
)


def install_hook() -> None:
    library = [os.path.abspath(folder) + os.sep for folder in sys.path]

    def in_library(path: str) -> bool:
        real = os.path.abspath(path) + os.sep
        return any(
            real.startswith(folder)
            and PACKAGE_FOLDERS.isdisjoint(real.removeprefix(folder).split(os.sep))
            for folder in library
        )

    def is_allowed(event: str, arguments: tuple[object, ...]) -> bool:
        if event == "sqlite3.connect":
            return arguments[0] == ":memory:"
        if event not in _READS:
            return event in _HARMLESS or not event.startswith(_FORBIDDEN)
        path, flags = arguments[0], arguments[-1]
        if isinstance(path, int) or path in (os.devnull, "/dev/stdout", "/dev/stderr"):
            return True
        if isinstance(flags, int) and flags & _WRITING:
            return False
        return isinstance(path, str | bytes | os.PathLike) and in_library(os.fsdecode(path))

    def hook(event: str, arguments: tuple[object, ...]) -> None:
        if not is_allowed(event, arguments):
            raise PermissionError(f"{event} is not allowed here")

    sys.addaudithook(hook)
