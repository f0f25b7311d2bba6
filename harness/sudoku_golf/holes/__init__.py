"""The holes. Each is one module, plus its place in HOLES."""

from .draw import DRAW
from .hole import Hole, Result
from .solve import SOLVE

__all__ = ["DRAW", "HOLES", "SOLVE", "Hole", "Result"]

HOLES = {hole.name: hole for hole in (DRAW, SOLVE)}
