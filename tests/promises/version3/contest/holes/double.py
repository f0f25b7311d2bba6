"""Double a number."""

from sudoku_golf import Case, Hole

hole = Hole(examples=[Case((0,), 0)], generate=lambda rng: Case((n := rng.randint(1, 99),), 2 * n), cases=30)
