"""The test bench: holes, judge, scoreboard and the `sudoku-golf` command.

Programs use it through the command line and its JSON. Its one public name is `Hole`.
"""

from typing import TYPE_CHECKING

__all__ = ["Hole"]
__version__ = "1.1.0"

if TYPE_CHECKING:
    from .contest.holes.declaration import Hole
else:
    # pytest imports this package in every project, for its plugin, so it loads nothing at first.
    def __getattr__(name: str) -> object:
        if name != "Hole":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from .contest.holes.declaration import Hole

        return Hole
