"""Print the last one left in a counting-out game.

People numbered 1 to n stand in a circle. The count starts at person 1, and every k-th person still
in the circle leaves it. The input is one line, `n k`, with both from 1 to 999. For `5 2`, they
leave in the order 2, 4, 1, 5, so the answer is 3.
"""

from collections import deque

from sudoku_golf import Hole


def survivor(text):
    n, k = map(int, text.split())
    circle = deque(range(1, n + 1))
    while len(circle) > 1:
        circle.rotate(-k)
        circle.pop()
    return f"{circle[0]}\n"


hole = Hole(
    form="stdin",
    reference=survivor,
    examples=[("5 2\n",), ("41 3\n",), ("1 1\n",), ("1 999\n",), ("999 1\n",), ("999 999\n",)],
    generate=lambda rng: (f"{rng.randint(1, 999)} {rng.randint(1, 999)}\n",),
)
