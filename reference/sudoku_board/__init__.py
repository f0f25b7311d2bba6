"""Draw, read and solve Sudoku boards."""

from importlib import import_module
from typing import TYPE_CHECKING

from ._board import Board, BoardError, conflicts
from ._render import render

__all__ = [
    "Board",
    "BoardError",
    "conflicts",
    "parse",
    "parse_all",
    "read",
    "render",
    "solutions",
    "solve",
]

if TYPE_CHECKING:
    from ._reading import parse, parse_all, read
    from ._solving import solutions, solve
else:
    # The readers and solvers load on first use, so that a program that only draws starts fast.
    _LAZY = {
        "parse": "._reading",
        "parse_all": "._reading",
        "read": "._reading",
        "solutions": "._solving",
        "solve": "._solving",
    }

    def __getattr__(name: str) -> object:
        if name not in _LAZY:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(_LAZY[name], __name__), name)

    def __dir__() -> list[str]:
        return __all__
