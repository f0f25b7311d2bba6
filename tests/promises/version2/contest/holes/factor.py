from sudoku_golf import Hole

hole = Hole(
    reference=lambda n: min(d for d in range(2, n + 1) if n % d == 0),
    examples=[(6,), (35,)],
    accept=lambda args, expected, actual: actual > 1 and args[0] % actual == 0,
    form="callable",
    function="g",
    statement="Give any factor above 1.",
)
