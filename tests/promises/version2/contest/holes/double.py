"""Double a number."""

from _numbers import twice

from sudoku_golf import Hole

hole = Hole(twice, examples=[(0,), (-3,)], generate=lambda rng: (rng.randint(1, 999),), cases=40)
