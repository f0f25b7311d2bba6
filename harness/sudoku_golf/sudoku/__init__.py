"""The two built-in holes: their cases, their hints, and how a board is shown and shrunk."""

from .draw_hole import DRAW
from .solve_hole import SOLVE

__all__ = ["BUILT_IN", "DRAW", "SOLVE"]

BUILT_IN = {hole.name: hole for hole in (DRAW, SOLVE)}
