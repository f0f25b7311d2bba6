"""Chooses the strongest sandbox that this machine offers, and prepares it once for each Python.

landlock.py limits files, and seccomp.py limits system calls. The child applies both to itself.
If either is unavailable, the child also installs an audit hook. libraries.py finds the shared
libraries that must stay readable.
"""

import os
import sys
from dataclasses import dataclass
from functools import cache
from threading import Lock

from ...core.errors import GolfError
from ...core.model import OWN_PYTHON, Python

SETTING = "SUDOKU_GOLF_SANDBOX"
_PREPARING = Lock()


@dataclass(frozen=True)
class Sandbox:
    ruleset: int | None = None  # Landlock's, as a file descriptor
    seccomp_filter: bytes = b""
    linked_early: tuple[str, ...] = ()  # extension modules to link before confinement
    may_audit: bool = True  # Only Python has the audit hook to fall back on.
    exec_key: int | None = None  # lets the child become another language's interpreter, once

    @property
    def has_audit(self) -> bool:
        return self.may_audit and not self.stops_attacks

    @property
    def stops_attacks(self) -> bool:
        return self.ruleset is not None and bool(self.seccomp_filter)

    @property
    def name(self) -> str:
        in_force = {
            "landlock": self.ruleset is not None,
            "seccomp": bool(self.seccomp_filter),
            "audit": self.has_audit,
        }
        return "+".join(part for part, is_on in in_force.items() if is_on) or "none"


def has_kernel_sandbox() -> bool:
    """Return false off Linux, or if the user has turned the kernel's confinement off."""
    setting = os.environ.get(SETTING, "")
    if setting not in ("", "audit"):
        raise GolfError(f"{SETTING} is {setting!r}; unset it, or set it to 'audit'")
    return not setting and sys.platform == "linux"


def current_sandbox(python: Python = OWN_PYTHON) -> Sandbox:
    if not has_kernel_sandbox():
        return Sandbox()
    with _PREPARING:
        return _kernel_sandbox(python)


@cache
def _kernel_sandbox(python: Python) -> Sandbox:
    from . import landlock, seccomp
    from .libraries import python_files

    readable, linked_early = python_files(python)
    return Sandbox(landlock.make_ruleset(readable), seccomp.make_filter(), linked_early)
