"""The holes. Each is one module, plus its place in HOLES."""

from ..model.hole import Hole, Result
from .draw_hole import DRAW
from .solve_hole import SOLVE

__all__ = ["DRAW", "HOLES", "SOLVE", "Hole", "Result"]

HOLES = {hole.name: hole for hole in (DRAW, SOLVE)}
