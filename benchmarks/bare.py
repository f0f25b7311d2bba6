"""The script that a golfer would write instead of using the judge: one process, no guards."""

import random
import sys
from typing import Any

from sudoku_board import render

count, *paths = sys.argv[1:]
boards = [random.choices(range(10), k=81) for _ in range(int(count))]
drawings = [render(board) for board in boards]
for path in paths:
    namespace: dict[str, Any] = {}
    with open(path, encoding="utf-8") as file:
        exec(file.read(), namespace)
    f = namespace["f"]
    if not all(f(board[:]) == drawing for board, drawing in zip(boards, drawings, strict=True)):
        sys.exit(f"{path} is wrong")
