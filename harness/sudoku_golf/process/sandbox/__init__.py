"""Choose the strongest confinement that this machine offers, and prepare it once."""

import os
import sys
from dataclasses import dataclass
from functools import cache

from ...base.errors import GolfError

SETTING = "SUDOKU_GOLF_SANDBOX"


@dataclass(frozen=True)
class Sandbox:
    ruleset: int | None = None  # Landlock's, as a file descriptor
    seccomp_filter: bytes = b""

    @property
    def stops_attacks(self) -> bool:
        return self.ruleset is not None and bool(self.seccomp_filter)

    @property
    def name(self) -> str:
        in_force = {
            "landlock": self.ruleset is not None,
            "seccomp": bool(self.seccomp_filter),
            "audit": not self.stops_attacks,
        }
        return "+".join(part for part, is_on in in_force.items() if is_on)


def current_sandbox() -> Sandbox:
    setting = os.environ.get(SETTING, "")
    if setting not in ("", "audit"):
        raise GolfError(f"{SETTING} is {setting!r}; unset it, or set it to 'audit'")
    return Sandbox() if setting or sys.platform != "linux" else _kernel_sandbox()


@cache
def _kernel_sandbox() -> Sandbox:
    from . import landlock, seccomp

    return Sandbox(landlock.make_ruleset(), seccomp.make_filter())
